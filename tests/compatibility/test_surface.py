from tests.compatibility.surface import promised, surface


def test_nothing_that_was_promised_is_gone():
    assert "wolfcast play --seed" in promised()
    assert promised() - surface() == set()


def test_what_is_new_has_been_added_with_make_snapshots():
    assert surface() - promised() == set()
