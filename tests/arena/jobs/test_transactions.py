"""SQLite has one writer at a time, so nobody may keep the lock long, or others from their turn."""

import sys
import threading
import time

import pytest
from django.contrib.auth.models import Group
from django.core.management import call_command
from django.db import connection, transaction

from arena.publishing.models import Match
from games.models import Game
from tests.support.desk import Screen, client_of, staff

pytestmark = pytest.mark.django_db(transaction=True)

SLOW_WORK = {
    ("games.actions.calling", "ask_together"),
    ("games.werewolf.rules.engine", "play_out"),
    ("games.werewolf.scoring.scorecard", "__init__"),
    ("games.ratings.bradley_terry", "fit_ratings"),
    ("games.actions.storing", "__init__"),
    ("summaries.actions.writing", "write_story"),
    ("summaries.queries", "publishable_story"),
    ("summaries.queries", "built_lines"),
    ("media.covers.pictures", "cover_picture"),
    ("media.storing", "store_as"),
    ("media.actions", "record"),
}


def test_no_slow_work_is_done_in_a_transaction(provider, settings, tmp_path):
    settings.WOLFCAST_VOICE_ENGINE, settings.MEDIA_ROOT = "none", tmp_path
    names, seen = {name for _, name in SLOW_WORK}, set()

    def watch(frame, event, argument):
        name = frame.f_code.co_name
        if name in names and (work := (frame.f_globals["__name__"], name)) in SLOW_WORK:
            seen.add((*work, connection.in_atomic_block))

    before = sys.gettrace()
    sys.settrace(watch)
    try:
        call_command("play", "--board", "quick-6", "--seed", 1, "--publish")
        models = ",".join([provider.model, *["bot"] * 5])
        call_command("play", "--board", "quick-6", "--seed", 1, "--models", models)
        (tmp_path / "log.json").write_text(Game.objects.first().sealed.document, "utf-8")
        call_command("import_games", tmp_path / "log.json")
        call_command("leaderboard")
        Screen(client_of(staff("editor")), Match.objects.get()).press(summary_0_text="My words.")
    finally:
        sys.settrace(before)
    assert seen == {(*work, False) for work in SLOW_WORK}


def test_a_stream_of_writes_lets_another_writer_in():
    written, enough = [], threading.Event()

    def stream():
        while not enough.is_set() and len(written) < 200:
            with transaction.atomic():
                written.append(Group.objects.create(name=f"stream {len(written)}"))
                time.sleep(0.02)
        connection.close()

    streaming = threading.Thread(target=stream)
    streaming.start()
    overtaken = []
    for number in range(5):
        time.sleep(0.03)
        before = len(written)
        Group.objects.create(name=f"editor {number}")
        overtaken.append(len(written) - before)
    enough.set()
    streaming.join()
    assert min(overtaken) <= 2
    assert len(written) < 200
