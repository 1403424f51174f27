import io
import json
import os

import pytest
from django.core.management import CommandError, call_command

from games.actions.importing import import_files
from games.models import Game, Player
from games.work import Work
from tests.support import foreign_games as made_up
from tests.support.foreign_games import as_bytes
from tests.support.samples import sample
from tests.support.tables import chance_game

pytestmark = pytest.mark.django_db


def run(*arguments):
    """The command's output, its remarks, and its error if it failed."""
    out, remarks, error = io.StringIO(), io.StringIO(), None
    try:
        call_command(*map(str, arguments), stdout=out, stderr=remarks)
    except CommandError as failure:
        error = str(failure)
    return out.getvalue(), remarks.getvalue(), error


def saved(path, content):
    path.write_bytes(as_bytes(content))
    return path


def test_a_bad_file_stops_nothing_and_leaves_nothing_but_fails_the_command(tmp_path):
    saved(tmp_path / "a.json", '{"format": "wolfcast.game",\n"players": [')
    saved(tmp_path / "b.log", made_up.aiwolf())
    out, remarks, error = run("import_games", tmp_path, "--json")
    line = json.loads(out)
    assert (line["id"], line["new"]) == (Game.objects.get().id, True)
    assert Player.objects.count() == 5
    assert "a.json: line 2, column 13: the JSON is cut off" in remarks
    assert error == "1 imported, 0 already stored, 1 refused"


@pytest.mark.parametrize("name", made_up.FORMATS)
def test_export_then_import_makes_no_duplicate(name, tmp_path):
    (first,) = import_files({"game": as_bytes(made_up.FORMATS[name]())}, Work())
    exported, _, _ = run("export_game", first.game.id)
    out, remarks, error = run("import_games", saved(tmp_path / "again.json", exported))
    assert out.startswith(first.game.id)
    assert (remarks, error) == ("0 imported, 1 already stored, 0 refused\n", None)
    assert Game.objects.count() == 1


@pytest.mark.parametrize("order", [1, -1])
def test_a_werewolf_arena_game_is_one_game_with_and_without_its_reasoning(order):
    bare = {"game_complete.json": as_bytes(made_up.arena())}
    full = bare | {"game_logs.json": as_bytes(made_up.arena_reasoning())}
    work, notes = Work(), []
    work.note = notes.append
    (first,), (second,) = (import_files(files, work) for files in [bare, full][::order])
    assert (first.is_new, second.is_new, second.game) == (True, False, first.game)
    assert any("stored without its reasoning" in note for note in notes) == (order == 1)

    other = made_up.arena()
    other["rounds"][0]["protected"] = "Bo"
    assert import_files({"other": as_bytes(other)}, work)[0].is_new


def test_verify_passes_the_samples():
    games = [*sample("games/fanlang9").glob("*.json"), *sample("games/native").glob("*.json")]
    assert len(games) == 9
    for path in [*games, sample("scoring/example-game.json")]:
        out, _, error = run("verify", path)
        assert error is None
        assert "events follow the rules" in out


def test_verify_names_the_first_event_that_breaks_the_rules(tmp_path):
    document = chance_game().model_dump(mode="json")
    death = next(event for event in document["events"] if event["type"] == "death")
    death["target"] = death["target"] % 9 + 1
    out, _, error = run("verify", saved(tmp_path / "wrong.json", document), "--json")
    assert f"wrong.json: event {death['seq']} (death" in error
    assert (json.loads(out)["ok"], json.loads(out)["event"]) == (False, death["seq"])


def test_verify_says_when_a_stored_game_is_not_refereed():
    (result,) = import_files({"game": as_bytes(made_up.aiwolf())}, Work())
    assert "not refereed" in run("verify", result.game.id)[0]
    assert json.loads(run("verify", result.game.id, "--json")[0])["refereed"] is False


def test_each_line_of_an_import_names_its_file_and_a_duplicate(tmp_path):
    one, two = (saved(tmp_path / name, made_up.aiwolf()) for name in "ab")
    first, second = run("import_games", tmp_path)[0].splitlines()
    assert first.endswith(f"  {one}")
    assert second.endswith(f"  {two} (already stored)")


def test_verify_prints_json_for_a_file_whose_name_is_not_utf8(tmp_path):
    try:
        path = saved(tmp_path / os.fsdecode("游戏".encode("gbk") + b".log"), made_up.aiwolf())
    except OSError:
        pytest.skip("this file system takes UTF-8 names only")
    assert json.loads(run("verify", path, "--json")[0].encode())["ok"]


def test_mistaken_arguments_get_a_plain_message(tmp_path):
    for name in "ab":
        saved(tmp_path / name, made_up.aiwolf())
    assert "no file and no game called 'nothing'" in run("verify", "nothing")[2]
    assert "several games" in run("verify", tmp_path)[2]
    assert "no game with the id" in run("export_game", "nothing")[2]


def test_an_export_is_utf8_in_any_locale(monkeypatch):
    (imported,) = import_files({"game.json": as_bytes(made_up.fanlang())}, Work())
    terminal = io.TextIOWrapper(io.BytesIO(), encoding="ascii")
    monkeypatch.setattr("sys.stdout", terminal)
    call_command("export_game", imported.game.id)
    assert '"玩家3"' in terminal.buffer.getvalue().decode("utf-8")
