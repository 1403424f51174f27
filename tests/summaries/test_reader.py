"""The reader's stage, its command and the API's part, with a stand-in that reads faultlessly."""

import io
import json
from decimal import Decimal

import pytest
from django.core.management import CommandError, call_command

from arena.demo import samples
from arena.publishing.models import Match
from games.actions.scoring import score_game
from games.actions.storing import store_log
from games.models import Budget, Contestant, Game, Score, Tournament
from games.werewolf.mistakes import Assertion
from games.werewolf.mistakes.assertions import RULES, TOPICS
from games.work import Work
from summaries.models import FoundMistake, Reading
from summaries.queries import mistakes_of, reader_of
from summaries.reader.questions import RULE_WORDS
from tests.support.bots import bot_game
from tests.support.planting import entry, plant_words
from tests.support.provider import Fault

pytestmark = pytest.mark.django_db


@pytest.fixture
def planted(provider, settings):
    def plant(language="en"):
        log, plants = plant_words(samples.read_sample(language).log, seed=1)
        plants = [one for one in plants if one.kind != "decoy"]
        provider.respond = lambda request: {"assertions": [e for p in plants for e in p.entries]}
        return store_log(log, Game.Origin.PLAYED)[0], plants

    settings.WOLFCAST_READER_MODEL = provider.model
    return plant


def run(*arguments):
    out, err = io.StringIO(), io.StringIO()
    call_command(*map(str, arguments), stdout=out, stderr=err)
    return out.getvalue(), err.getvalue()


def listed(*arguments):
    return [json.loads(line) for line in run("mistakes", *arguments, "--json")[0].splitlines()]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_reading_is_paid_for_once_and_outlives_rescoring(planted, provider, language):
    game, plants = planted(language)
    printed = listed(game.pk, "--read")
    found = mistakes_of(game)
    assert all(any(map(plant.is_found_in, found)) for plant in plants)
    assert len([m for m in found if m.standing != "not_established"]) == len(plants)
    run("rescore")
    assert listed(game.pk) == listed(game.pk, "--read") == printed
    assert (len(provider.requests), reader_of(game)) == (9, provider.model)
    assert not Match.objects.exists()
    assert RULE_WORDS.table(language).keys() == set(RULES)
    assert all(f"- {name}" in provider.requests[0].prompt for name in (*TOPICS, *RULES))


def test_the_reader_sees_only_the_words_of_one_seat(planted, provider):
    game, _ = planted()
    listed(game.pk, "--read")
    words = "Saving on night one keeps a likely villager alive"
    assert sum(words in request.prompt for request in provider.requests) == 1
    assert len({request.body["messages"][0]["content"] for request in provider.requests}) == 1


def test_a_file_is_read_and_not_stored(planted, provider, tmp_path):
    game, plants = planted()
    (file := tmp_path / "game.json").write_text(game.log.model_dump_json())
    assert "Add --read" in run("mistakes", file)[1] and not provider.requests
    out, err = run("mistakes", file, "--read")
    assert plants[0].entries[-1]["quote"][:-1] in out and f"Read by {provider.model}" in err
    assert not Reading.objects.exists()


def test_a_reading_that_stopped_goes_on_without_paying_twice(planted, provider):
    game, _ = planted()
    provider.script += [Fault(401)]
    with pytest.raises(CommandError):
        listed(game.pk, "--read")
    assert reader_of(game) == ""
    listed(game.pk, "--read")
    assert reader_of(game) and game.calls.filter(status="answered").count() == 9


def test_the_games_budget_holds(planted, provider):
    game, _ = planted()
    Contestant.objects.create(
        name=provider.model, model=provider.model, input_price=100, output_price=100
    )
    Game.objects.update(budget=Budget.objects.create(limit=Decimal("0.001")))
    with pytest.raises(CommandError, match="budget"):
        listed(game.pk, "--read")
    assert not provider.requests


def test_a_game_with_an_unread_seat_counts_as_not_read(planted, provider):
    game, _ = planted()
    good = provider.respond
    provider.respond = lambda r: "Hm." if "turns of seat 4" in r.prompt else good(r)
    assert "no usable reply about seat 4" in run("mistakes", game.pk, "--read")[1]
    assert reader_of(game) == ""


def test_malformed_entries_are_passed_over(planted, provider):
    game, _ = planted()
    good = entry(8, "thought", "Saving on night one", "dead", 2)
    bad = [good | {field: junk} for field in good for junk in (None, [], {}, "99", "")]
    provider.respond = lambda request: {"assertions": [*bad, 7, good | {"seat": 3}]}
    found = [m for m in listed(game.pk, "--read") if m["standing"] == "mistake"]
    assert [m["target"] for m in found] == [2, 3]  # "dead" needs no value.


def test_bots_are_not_read(planted, provider):
    game, _ = store_log(bot_game("quick-6", 1, "en"), Game.Origin.PLAYED)
    listed(game.pk, "--read")
    assert not provider.requests and reader_of(game) == ""


def test_a_tournament_is_read_game_by_game(planted, provider):
    games = [planted(language)[0] for language in ("en", "zh")]
    cup = Tournament.objects.create(name="Cup", slug="cup", spec_data={}, board_data={})
    for number, game in enumerate(games, 1):
        cup.fixtures.create(number=number, seed=number, lineup=[], game=game)
    assert {m["game"] for m in listed("--tournament", "Cup", "--read")} == {g.pk for g in games}
    assert all(map(reader_of, games)) and not Match.objects.exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["nothing"], "no file and no game"),
        (["nothing", "--read"], "WOLFCAST_READER_MODEL"),
        (["--tournament", "nothing"], "no tournament named"),
    ],
)
def test_bad_arguments_are_named(arguments, cause):
    with pytest.raises(CommandError, match=cause):
        run("mistakes", *arguments)


def test_an_upgrade_stores_what_code_finds():
    game, _ = store_log(samples.read_sample("en").log, Game.Origin.PLAYED)
    score_game(game, Work())
    Score.objects.update(scorer_version=1)
    run("leaderboard")
    assert FoundMistake.objects.filter(kind="changed_role").exists()


def test_a_sample_brings_its_reading(monkeypatch):
    pose = Assertion(seq=16, said_in="thought", topic="pretends", quote="The real seer is 8 or 9")
    sample = samples.read_sample("en").model_copy(update={"reader": "R", "assertions": (pose,)})
    monkeypatch.setattr(samples, "read_sample", lambda language: sample)
    game = samples.sample_game("en")
    run("rescore")
    assert reader_of(game) == "R"
    assert {m.seq for m in mistakes_of(game) if m.standing == "bluff"} == {16}
