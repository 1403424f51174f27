"""`list_games` and `export_data`, read as their users read them."""

import json
import re
from datetime import timedelta
from decimal import Decimal
from pathlib import Path

import pandas as pd
import pytest
from django.core.management import CommandError
from django.utils import timezone

from arena.operations import exporting
from arena.presentation.data import rows
from arena.publishing.actions import withdraw_match
from arena.publishing.models import Revision
from games.actions.playing import start_game
from games.actions.scoring import score_game
from games.actions.storing import store_log
from games.actions.tournaments import save_tournament
from games.importers import read_paths
from games.models import Belief, Contestant, Game, ModelCall, Score, Season, SeatScore
from games.werewolf.mistakes import Mistake, find_mistakes
from games.werewolf.rules.board import builtin_boards
from games.werewolf.rules.events import Speech
from games.werewolf.rules.log import GameLog
from games.werewolf.scoring.columns import DIMENSIONS, SCORER_VERSION
from games.werewolf.tournaments.spec import Spec
from games.work import Work
from summaries.models import DebateScore, Verdict
from tests.support.bots import bot_game
from tests.support.costly_games import store_found
from tests.support.debates import debate_log
from tests.support.matches import published
from tests.support.standings import START, beats, store_results

pytestmark = pytest.mark.django_db

MANUAL = Path(__file__).parents[3] / "docs/data.md"
BOARD, BOTS = builtin_boards()["quick-6"], ("bot", "bot/casual", "bot/random")


def log_of(seed, language="en"):
    return bot_game(BOARD, seed, language, BOTS)


def stored(log):
    game, _ = store_log(log, Game.Origin.PLAYED)
    score_game(game, Work())
    return game


def listed(run, *flags):
    return [json.loads(line) for line in run("list_games", *flags, "--json").splitlines()]


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def export(run, folder):
    def tables(*flags):
        run("export_data", folder, *flags)
        return {path.stem: pd.read_csv(path) for path in folder.glob("*.csv")}

    return tables


def test_the_manuals_lines_give_the_leaderboards_rates(run, export, folder, monkeypatch):
    monkeypatch.setattr(rows, "BATCH", 4)
    spoilt, *_ = [stored(log_of(seed)) for seed in range(10)]
    SeatScore.objects.filter(score=spoilt.pk).update(invalid_replies=2)
    tables = export("--pool", "bots", "--private")
    assert tables["games"].rated.tolist() == [False] + [True] * 9
    [code] = re.findall(r"```python\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)
    assert len([line for line in code.splitlines() if line]) <= 10
    monkeypatch.chdir(folder.parent)
    exec(code, found := {})

    board = run.rows("--pool", "bots")
    assert found["rates"].shape == (3, 6)
    means = found["rated"].groupby("entrant")[list(DIMENSIONS)].mean()
    for (name, rate), value in found["rates"].join(means).stack().items():
        figure = board[name][rate]
        assert value == pytest.approx(figure["value"]) if figure else pd.isna(value)


def test_the_tables_hold_the_log_and_the_package_describes_them(export, folder):
    log = log_of(1, "zh")
    game = stored(log)
    ada = Contestant.objects.create(name="Ada", model="openai/ada")
    call = {"game": game, "contestant": ada, "prompt": ["Secret"], "held_until": timezone.now()}
    ModelCall.objects.create(**call, seat=2, input_tokens=70, cost=Decimal("0.25"), latency=1.5)
    ModelCall.objects.create(**call)
    verdict = {"game": game, "claim": "It is so.", "outcome": "supported", "events": [3, 4]}
    Verdict.objects.create(**verdict, given_by="model", giver="openai/ada")
    Verdict.objects.create(**verdict, given_by="editor", giver="Secret")
    player = game.players.get(seat=3)
    DebateScore.objects.create(player=player, judge=ada, criterion="persuasion", score=4)
    tables = export()

    seats, events, calls = tables["seats"], tables["events"], tables["calls"]
    assert dict(zip(seats.seat, seats.role, strict=True)) == log.roles
    assert seats.model.tolist() == [*BOTS, *BOTS]
    assert set(seats.camp[seats.won]) == {log.outcome.winner}
    assert events.seq.tolist() == [event.seq for event in log.events]
    assert events.text[events.type == "speech"].tolist() == [s.text for s in log.events_of(Speech)]
    assert len(tables["beliefs"]) == Belief.objects.count() > 0
    assert tables["mistakes"].seq.tolist() == [mistake.seq for mistake in find_mistakes(log)]
    assert calls.loc[0, ["input_tokens", "cost", "latency"]].tolist() == [70, 0.25, 1.5]
    assert pd.isna(calls.cost[1])
    assert tables["verdicts"].events.tolist() == ["3 4", "3 4"]
    assert tables["debate_scores"].loc[0, ["seat", "judge", "score"]].tolist() == [3, "Ada", 4]
    assert not any(b"Secret" in path.read_bytes() for path in folder.glob("*.csv"))
    assert GameLog.model_validate_json((folder / f"logs/{game.pk}.json").read_bytes()) == log

    resources = json.loads((folder / "datapackage.json").read_text())["resources"]
    assert {resource["name"] for resource in resources} == set(tables)
    kinds = {"integer": "if", "number": "if", "boolean": "b"}
    for resource in resources:
        table, schema = tables[resource["name"]], resource["schema"]
        assert (folder / resource["path"]).read_bytes().startswith(b"\xef\xbb\xbf")
        assert f"`{resource['path']}`" in MANUAL.read_text("utf-8")
        assert [field["name"] for field in schema["fields"]] == list(table.columns)
        for field in schema["fields"]:
            assert field["description"]
            if len(table) and field["type"] in kinds:
                assert table[field["name"]].dtype.kind in kinds[field["type"]], field
        assert "primaryKey" not in schema or not table.duplicated(schema["primaryKey"]).any()
        for key in schema.get("foreignKeys", ()):
            parent = tables[key["reference"]["resource"]]
            assert len(table.merge(parent[key["fields"]])) == len(table)


def test_a_readers_mistakes_are_exported_once(export):
    game = stored(log_of(1))
    store_found(game, [Mistake("invented", 2, 9, "Seat 4 is dead.", (3, 5))], "careful")
    tables = export()
    found = tables["mistakes"][["seat", "seq", "kind", "quote", "against"]]
    assert found.to_numpy().tolist() == [[2, 9, "invented", "Seat 4 is dead.", "3 5"]]
    assert tables["games"].reader.tolist() == ["careful"]


def test_a_speech_stays_text_in_a_spreadsheet(export):
    log = log_of(1)
    speech = log.events_of(Speech)[0]
    odd = speech.model_copy(update={"text": "=1+1", "reasoning": 'One,\n"two"'})
    stored(log.model_copy(update={"events": tuple(odd if e == speech else e for e in log.events)}))
    row = export()["events"].set_index("seq").loc[speech.seq]
    assert (row.text, row.reasoning) == ("'=1+1", 'One,\n"two"')


@pytest.mark.parametrize("private", [False, True])
def test_private_games_are_exported_only_when_asked_for(run, export, folder, private):
    shown, withdrawn, hidden = (published(log_of(seed)) for seed in range(3))
    withdraw_match(withdrawn)
    Revision.objects.filter(match=hidden).update(hidden=[1])
    person = stored(log_of(3))
    person.players.filter(seat=1).update(kind="human", name="Bo", model="")
    held = stored(log_of(4))
    Game.objects.filter(pk=held.pk).update(held=True)
    tables = export(*["--private"] * private)

    reasons = {withdrawn.pk: "withdrawn", hidden.pk: "hidden", person.pk: "person", held.pk: "held"}
    expected = {shown.pk: "", **(reasons if private else {})}
    assert (
        tables["games"].set_index("game").private.astype("string").fillna("").to_dict() == expected
    )
    assert {game for table in tables.values() for game in table.game} == set(expected)
    assert {path.stem for path in (folder / "logs").iterdir()} == set(expected)
    assert ("1 withdrawn" in run.err.getvalue()) != private


def test_scores_of_an_earlier_scorer_are_renewed_first(export):
    stored(log_of(1))
    Score.objects.update(scorer_version=1)
    assert export()["games"].scorer_version.tolist() == [SCORER_VERSION]


def test_an_export_overwrites_nothing_and_a_stopped_one_leaves_nothing(run, folder, monkeypatch):
    stored(log_of(1))
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(exporting, "rows_in", lambda *_: 1 / 0)
        run("export_data", folder)
    assert not any(folder.iterdir())
    assert run.json("export_data", folder)["rows"]["seats"] == 6
    for taken in (folder, folder / "games.csv"):
        with pytest.raises(CommandError, match="is in the way"):
            run("export_data", taken)


def test_an_empty_export_has_its_headers_and_says_why(run, export):
    stored(log_of(1))
    seats = export("--language", "zh")["seats"]
    assert seats.empty and {"game", "seat", "model", "role", "camp", "won"} <= set(seats.columns)
    assert "No finished game passes these filters" in run.err.getvalue()


def test_the_filters_list_the_games_that_the_leaderboard_counts(run):
    late = START + timedelta(days=9)
    store_results(beats("a", "b", 2), edition="1")
    store_results(beats("a", "b", 3, "idiot-12"), edition="2", language="zh", ended=late)
    store_results(beats("a", "b"), edition="2", invalid_replies=5)
    store_results(beats("a", "@Bo", 4))
    store_results(beats("x", "y", 5), origin="imported")
    played = store_results(beats("bot", "bot/random", 7, "quick-6"))
    cup = save_tournament(Spec(name="Bot cup", models=BOTS[::2], games=2, board="quick-6"), BOARD)
    for fixture, game in zip(cup.fixtures.all(), played, strict=False):
        cup.fixtures.filter(pk=fixture.pk).update(game=game)
    Season.objects.create(name="Late", slug="late", first_day=late.date())
    start_game(BOARD, ["human"], language="en", seed=1)
    unscored, _ = store_log(log_of(1), Game.Origin.PLAYED)

    *scored, last = listed(run)
    assert (len(scored), last["game"], last["rated"]) == (22, unscored.pk, False)
    models = ["--pool", "models", "--edition"]
    for flags in (
        *(["--pool", pool] for pool in ("bots", "people", "imports")),
        *([*models, edition] for edition in ("1", "2", "all")),
        [*models, "all", "--board", "idiot-12"],
        [*models, "all", "--language", "en"],
        [*models, "all", "--season", "Late"],
        ["--tournament", "Bot cup"],
    ):
        board, rated = run.json("leaderboard", *flags), [g["rated"] for g in listed(run, *flags)]
        assert rated.count(True) == board["games"] > 0, flags
        assert rated.count(False) == board["unrated_games"], flags
    assert {game["tournaments"][0] for game in listed(run, *flags)} == {"bot-cup"}


def test_the_list_names_each_game_and_its_camps_oldest_first(run):
    assert run("list_games") == "" and "No game has finished" in run.err.getvalue()
    first, second = store_results(beats("a", "b", 2))
    lines = [line.split() for line in run("list_games").splitlines()[2:]]
    assert [(line[0], *line[-3:]) for line in lines] == [
        (first.pk, "village", "a", "b"),
        (second.pk, "wolves", "b", "a"),
    ]
    players = listed(run)[1]["players"]
    assert {(seat["entrant"], seat["won"]) for seat in players} == {("a", True), ("b", False)}
    with pytest.raises(CommandError, match="no tournament named 'Cup'"):
        run("list_games", "--tournament", "Cup")


def test_a_debate_is_exported_with_what_the_report_counts(export):
    game = stored(log_of(1))
    won, _ = store_log(debate_log(), Game.Origin.PLAYED)
    open_, _ = store_log(debate_log((0.5, 0.5)), Game.Origin.PLAYED)
    tables = export()

    kinds = tables["games"].set_index("game").kind.to_dict()
    assert kinds == {game.pk: "werewolf", won.pk: "debate", open_.pk: "debate"}
    debates = tables["debates"].set_index("game")
    assert debates.loc[won.pk, ["truth", "verdict", "right"]].tolist() == ["b", "b", 1]
    assert debates.loc[open_.pk, ["verdict", "right"]].tolist() == ["not_established", 0]
    assert debates.question_key.nunique() == 1
    own = {name: table[table.game == won.pk] for name, table in tables.items()}
    assert own["games"][["pool", "rated"]].values.tolist() == [["models", True]]
    assert own["judgements"].probability_a.tolist() == [0.5, 0.6, 0.1]
    assert own["arguments"].groupby("seat").false_quotes.sum().to_dict() == {1: 2, 2: 0}
    assert own["mistakes"].kind.tolist() == ["false_quote"] * 2
    assert len(own["events"]) == len(debate_log().events)
    assert not tables["seats"][tables["seats"].game == open_.pk].won.any()


@pytest.mark.parametrize("how", ["withheld", "released", "private"])
def test_a_debates_evidence_is_exported_only_if_released_or_asked_for(export, folder, how):
    match = published(debate_log())
    Revision.objects.update(evidence_released=how == "released")
    export(*["--private"] * (how == "private"))

    files = [path.read_text("utf-8") for path in folder.rglob("*.*")]
    for secret in ("The backup ran at 02:00", "One table is missing"):
        assert any(secret in text for text in files) == (how != "withheld")
    [reading] = read_paths([folder / f"logs/{match.pk}.json"])
    assert reading.log.outcome.answer == 1


def test_debates_are_listed_in_a_table_of_their_own(run):
    game = stored(log_of(1))
    debate, _ = store_log(debate_log((0.5, 0.5)), Game.Origin.PLAYED)

    games, debates = run("list_games").split("\n\n")
    assert game.pk in games
    assert re.search(f"{debate.pk} .* not established +m/one +m/two +m/judge", debates)
    assert run("list_games", "--kind", "debate") == run("list_games", "--pool", "models") == debates
    assert [each["game"] for each in listed(run, "--kind", "werewolf")] == [game.pk]
