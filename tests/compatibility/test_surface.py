import os

from tests.compatibility.surface import extend_snapshot, promised, surface


def test_nothing_that_was_promised_is_gone():
    assert "wolfcast play --seed" in promised()
    assert promised() - surface() == set()


def test_what_is_new_has_been_added_with_make_snapshots():
    if os.environ.get("UPDATE_SNAPSHOTS"):
        extend_snapshot()
    assert surface() - promised() == set()
