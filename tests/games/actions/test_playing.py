import re
import threading
from contextlib import contextmanager, suppress
from decimal import Decimal
from itertools import count

import pytest

from games.actions.answering import store_answer
from games.actions.contestants import register_contestant
from games.actions.playing import advance_game, start_game
from games.actions.spending import create_budget
from games.actions.storing import create_game
from games.core.errors import Paused, WolfcastError
from games.models import Game, StoredAnswer
from games.queries.unfinished import replayed
from games.werewolf.agents.prompting import prompt_version
from games.werewolf.rules import events as ev
from games.werewolf.rules.board import builtin_boards
from games.werewolf.rules.decisions import Answer
from games.werewolf.rules.referee import referee
from games.work import Work
from tests.support.provider import Fault, Reply, by_schema
from tests.support.tables import dealt_setup

pytestmark = pytest.mark.django_db


def start(models, board="quick-6", *, language="en", seed=1, budget=None, **rules):
    board = builtin_boards()[board]
    board = board.model_copy(update={"rules": board.rules.model_copy(update=rules)})
    return start_game(board, models, language=language, seed=seed, budget=budget)


def play(*args, **options):
    game = start(*args, **options)
    advance_game(game, Work())
    referee(game.log)
    return game


def seat_of(request):
    return int(re.search(r"(?:You are Seat |你是)(\d+)", request.prompt)[1])


@pytest.mark.parametrize(
    ("board", "language"), list(zip(builtin_boards(), ["en", "zh", "en", "en", "zh"], strict=True))
)
def test_no_private_text_reaches_a_seat_that_may_not_see_it(provider, board, language):
    numbers = count()

    def marking(request):
        reply = by_schema(request)
        for field in reply.keys() & {"reasoning", "text"}:
            reply[field] = f"MARK{next(numbers)}."
        return Reply(reply, message={"reasoning_content": f"MARK{next(numbers)}."})

    provider.respond = marking
    register_contestant("Famous", model="openai/renowned")
    game = play(["Famous"], board, language=language, max_rounds=2)

    actions = game.log.events_of(ev.Action)
    assert len(actions) == len(provider.requests) == game.calls.count()
    assert all(len(event.player_beliefs) == len(game.log.players) - 1 for event in actions)
    assert game.log.prompt_version == prompt_version()
    wolves = {seat for seat, role in game.log.roles.items() if "wolf" in role}
    readers = {event.reasoning: {event.seat} for event in actions}
    readers |= {event.text: wolves for event in game.log.events_of(ev.WolfChat)}
    readers |= {event.text: set(game.log.roles) for event in game.log.events_of(ev.Speech)}
    shown = set()
    for request in provider.requests:
        marks = re.findall(r"MARK\d+\.", request.prompt)
        assert all(seat_of(request) in readers.get(mark, ()) for mark in marks)
        assert not re.search("Famous|renowned", request.prompt)
        assert seat_of(request) in wolves or not re.search("fellow wol|狼队", request.prompt)
        shown.update(marks)
    # The marks do travel where they may.
    assert {actions[0].reasoning, game.log.events_of(ev.WolfChat)[0].text} <= shown


def test_all_ballots_of_a_vote_are_in_flight_together(provider):
    everyone = threading.Barrier(12, timeout=20)

    def respond(request):
        reply = by_schema(request)
        if "who is to be exiled" in request.prompt:
            everyone.wait()
        peaceful = {"target": "none", "choice": "none" if "target" in reply else "speak"}
        return reply | {name: peaceful[name] for name in peaceful.keys() & reply.keys()}

    provider.respond = respond
    game = play([provider.model], "idiot-12", max_rounds=1, sheriff=False)
    assert len(game.log.events_of(ev.Ballot)) == provider.most_in_flight == 12


def test_an_unreadable_reply_never_becomes_a_random_vote(provider):
    provider.respond = lambda _: "Seat 2 or Seat 3, I cannot say."
    game, pauses = start([provider.model], max_rounds=1), -1
    while game.status != "finished":
        pauses += 1
        with suppress(Paused):
            advance_game(game, Work())
    referee(game.log)
    actions = game.log.events_of(ev.Action)
    assert {event.fault for event in actions} == {"invalid_reply"}
    assert [ballot.target for ballot in game.log.events_of(ev.Ballot)] == [None] * 6
    assert {speech.text for speech in game.log.events_of(ev.Speech)} == {""}
    assert pauses and len(provider.requests) >= 2 * (len(actions) + pauses)


REFUSALS = {
    "in prose": "I won't deceive other players.",
    "as a refusal": Reply(None, message={"refusal": "I won't deceive other players."}),
    "by moderation": Fault(400, "I won't deceive other players.", code="SensitiveContentDetected"),
}


@pytest.mark.parametrize("refusal", REFUSALS.values(), ids=REFUSALS)
@pytest.mark.parametrize("models", [1, 9])
def test_a_game_that_goes_nowhere_pauses_with_the_providers_words(provider, refusal, models):
    provider.respond = lambda _: refusal
    game = start([f"openai/model-{number}" for number in range(models)], "standard-9")
    for _ in range(2):
        provider.requests.clear()
        with pytest.raises(Paused, match=r"replies running.*I won't deceive other players"):
            advance_game(game, Work())
        assert 6 <= len(provider.requests) <= 20
    assert game.status == "paused"

    lost = game.answers.count()
    provider.respond = by_schema
    advance_game(game, Work())
    assert sum(bool(event.fault) for event in game.log.events_of(ev.Action)) == lost


def test_the_turn_that_pauses_a_game_is_asked_afresh(provider):
    provider.script = ["No."] * 6
    game = start([provider.model, *["bot"] * 5], discussion_rounds=3)
    with pytest.raises(Paused):
        advance_game(game, Work())
    advance_game(game, Work())
    faults = [event.fault for event in game.log.events_of(ev.Action) if event.seat == 1]
    assert faults[:3] == ["invalid_reply", "invalid_reply", None]


def test_a_table_of_twelve_that_refuses_to_vote_pauses_within_twenty_calls(provider):
    def respond(request):
        reply = by_schema(request)
        if "who is to be exiled" in request.prompt:
            return "No."
        return reply | {"choice": "speak"} if "text" in reply else reply

    provider.respond = respond
    game = start([provider.model], "idiot-12", sheriff=False)
    with pytest.raises(Paused):
        advance_game(game, Work())
    assert sum("who is to be exiled" in request.prompt for request in provider.requests) <= 20


def test_one_moderated_turn_is_a_pass_and_the_game_goes_on(provider):
    provider.script = [REFUSALS["by moderation"]] * 2
    faults = [event.fault for event in play([provider.model]).log.events_of(ev.Action)]
    assert (faults[0], any(faults[1:])) == ("invalid_reply", False)


def test_an_outage_in_a_vote_pauses_the_game_and_changes_nothing(provider):
    models = [provider.model, provider.model, "bot"]
    undisturbed = play(models)
    calls = len(provider.requests)
    voter = next(b.seat for b in undisturbed.log.events_of(ev.Ballot) if b.seat % 3)

    def failing(request):
        hit = "who is to be exiled" in request.prompt and seat_of(request) == voter
        return Fault(402) if hit else by_schema(request)

    game, provider.respond = start(models), failing
    with pytest.raises(Paused):
        advance_game(game, Work())
    assert game.status == "paused"
    assert "stand-in: the account's balance is empty" in game.pause_reason

    provider.respond = by_schema
    advance_game(Game.objects.get(pk=game.pk), Work())
    advance_game(game, Work())
    assert (game.log, game.pause_reason) == (undisturbed.log, "")
    assert len(provider.requests) == 2 * calls + 1


def test_a_reply_is_kept_when_the_lease_is_lost(provider):
    class LostWhileWaiting(Work):
        @contextmanager
        def saving(self):
            if provider.requests:
                raise TimeoutError
            yield

    game = start([provider.model], max_rounds=1)
    with pytest.raises(TimeoutError):
        advance_game(game, LostWhileWaiting())
    assert (game.answers.count(), game.calls.get().status) == (0, "answered")
    advance_game(game, Work())
    assert len(provider.requests) == len(game.log.events_of(ev.Action))


def test_the_log_names_both_prompt_versions_after_an_upgrade(provider, monkeypatch):
    game = start([provider.model, *["bot"] * 5], max_rounds=1)
    monkeypatch.setattr("games.actions.playing._WerewolfPlay.prompt_version", lambda: "next")
    advance_game(game, Work())
    assert game.log.prompt_version == f"{prompt_version()},next"


def test_a_game_waits_for_people_without_blocking():
    game = create_game(dealt_setup("quick-6", model=None))
    advance_game(game, Work())
    (first,) = replayed(game).pending
    assert store_answer(game, 1, first.seat, Answer(text="Hello")).text == "Hello"
    assert store_answer(game, 1, first.seat, Answer(text="Twice")).text == "Hello"
    advance_game(game, Work())
    assert (game.status, replayed(game).step) == ("playing", 2)


def test_the_same_seed_gives_the_same_bot_game_once():
    game = start(["bot", "bot/random"], seed=5)
    assert game.status == "finished"
    assert start(["bot", "bot/random"], seed=5) == game != start(["bot", "bot/random"], seed=6)
    assert not StoredAnswer.objects.exists()


def test_models_are_dealt_round_the_table_under_distinct_names(provider):
    register_contestant("Solo", model="openai/solo")
    game = start([provider.model, "bot", "bot", "solo"])
    players = list(game.players.all())
    assert [p.model for p in players] == [
        provider.model,
        "bot",
        "bot",
        "openai/solo",
        provider.model,
        "bot",
    ]
    assert [p.name for p in players if p.contestant] == ["stand-in #1", "Solo", "stand-in #5"]
    assert len({p.name for p in players}) == 6
    assert [p.role for p in players] == builtin_boards()["quick-6"].deal(1)


@pytest.mark.parametrize(
    ("models", "problem"),
    [
        (["bot"] * 7, "1 to 6 models"),
        (["bot/genius"], "there is no bot"),
        (["gtp-4"], "Name its provider"),
        (["openai/unlisted"], "price of openai/unlisted is unknown"),
    ],
)
def test_a_table_that_cannot_play_is_refused(models, problem):
    with pytest.raises(WolfcastError, match=problem):
        start(models, budget=create_budget(Decimal(1)))
    assert not Game.objects.exists()
