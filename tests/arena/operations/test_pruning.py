from datetime import timedelta

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from arena.operations.pruning import prune
from games.work import Work
from media.storing import stored_files
from tests.support.bots import bot_game
from tests.support.matches import add_tone, published

pytestmark = pytest.mark.django_db


def test_only_what_no_page_uses_is_pruned(client, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    match = published(bot_game("quick-6"))
    outdated, current = add_tone(match, pace=1), add_tone(match)
    for recording in (outdated, current):
        recording.audio.save(f"audio/{recording.pk}.mp3", ContentFile(recording.audio.read()))
    strays = [default_storage.save(name, ContentFile(b"x")) for name in ("clips/a", "videos/b")]
    everything = set(stored_files())
    unused = {outdated.audio.name, *strays}

    assert prune(timedelta(days=1), Work()).files == []
    assert set(prune(timedelta(0), Work(), dry_run=True).files) == unused
    assert set(stored_files()) == everything
    assert set(prune(timedelta(0), Work()).files) == unused
    assert set(stored_files()) == everything - unused
    assert list(match.game.recordings.all()) == [current]
    assert client.head(match.get_absolute_url() + "audio.mp3").status_code == 200
