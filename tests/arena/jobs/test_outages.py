"""What is said when the disk or the database fails, and that `resume` goes on from there."""

import errno
import sqlite3
from contextlib import closing
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection

from arena.outages import outage_behind
from arena.pipeline.jobs.actions import open_jobs
from arena.pipeline.registry import RUNS
from arena.publishing.models import Match
from games.actions.playing import start_game
from games.core.errors import WolfcastError
from games.models import Game
from games.werewolf.rules.board import builtin_boards
from tests.support.desk import client_of, staff

pytestmark = pytest.mark.django_db(transaction=True)


def run(*arguments):
    said = StringIO()
    try:
        call_command(*arguments, stdout=said, stderr=said)
    except CommandError as error:
        said.write(f"Error: {error}")
    return said.getvalue()


def no_room(job, work):
    raise OSError(errno.ENOSPC, "No space left on device")


@pytest.fixture
def logs(tmp_path, settings):
    settings.WOLFCAST_VOICE_ENGINE, settings.MEDIA_ROOT = "none", tmp_path / "files"
    (tmp_path / "logs").mkdir()
    for seed in range(2):
        game = start_game(builtin_boards()["quick-6"], ["bot"], language="en", seed=seed)
        (tmp_path / "logs" / f"{seed}.json").write_text(game.sealed.document, "utf-8")
    Game.objects.all().delete()
    return tmp_path / "logs"


def test_an_import_says_what_it_published_and_resume_does_the_rest(logs, monkeypatch):
    with monkeypatch.context() as full:
        full.setitem(RUNS, "voice", no_room)
        said = run("import_games", logs, "--publish")
    assert "2 imported, 0 already stored, 0 refused, 1 published unfinished" in said
    assert "Voicing failed: the disk is full" in said
    assert "not produced" not in said
    assert Match.objects.filter(status="published").count() == 1

    assert "Error" not in run("resume")
    assert Match.objects.filter(status="published").count() == 2
    assert not open_jobs().filter(game__isnull=False).exists()


def test_resume_finishes_a_tournament_that_a_full_disk_broke_off(tmp_path, monkeypatch):
    (tmp_path / "cup.toml").write_text(
        'models = ["bot", "bot/random"]\ngames = 2\nboard = "quick-6"'
    )
    with monkeypatch.context() as full:
        full.setitem(RUNS, "score", no_room)
        assert "the disk is full" in run("tournament", tmp_path / "cup.toml")
    assert "Playing the tournament: done." in run("resume")
    assert Game.objects.filter(fixtures__drama__isnull=False).count() == 2


def test_resume_names_a_failure_that_it_leaves(logs, monkeypatch):
    def refuse(job, work):
        raise WolfcastError("no such font")

    monkeypatch.setitem(RUNS, "covers", refuse)
    run("import_games", logs / "0.json", "--publish")
    assert "Jobs that failed, and are left so: 1." in run("resume")


def test_a_read_only_database_is_named_by_commands_and_at_the_desk(logs):
    client = client_of(staff("editor"))
    client.raise_request_exception = False
    is_sqlite = connection.vendor == "sqlite"
    switch = "PRAGMA query_only=" if is_sqlite else "SET default_transaction_read_only="
    connection.cursor().execute(f"{switch}true")
    try:
        said = run("import_games", logs)
        with (logs / "0.json").open("rb") as file:
            page = client.post("/admin/arena/match/add/", {"logs": file})
    finally:
        connection.cursor().execute(f"{switch}false")
    assert "is read-only" in said
    assert "0 imported" in said
    assert page.status_code == 503
    assert "The database is locked, read-only or down." in page.text


def test_sqlite_s_own_failures_get_no_advice_about_postgresql(tmp_path, monkeypatch):
    monkeypatch.setattr(connection, "vendor", "sqlite")

    def said_of(database, statement):
        with pytest.raises(sqlite3.OperationalError) as raised:
            database.execute(statement)
        error = OperationalError(*raised.value.args)
        error.__cause__ = raised.value
        return str(outage_behind(error))

    first, second = (sqlite3.connect(tmp_path / "db", 0, isolation_level=None) for _ in "12")
    with closing(first), closing(second):
        first.execute("PRAGMA max_page_count=1")
        assert said_of(first, "CREATE TABLE t (x)").startswith("the disk is full")
        second.execute("BEGIN IMMEDIATE")
        assert "is locked by another program" in said_of(first, "BEGIN IMMEDIATE")
