import random

import pytest

from games.core.errors import LogError, RuleBreach
from games.werewolf.rules.log import parse_log
from games.werewolf.rules.referee import referee
from tests.support.samples import sample_log
from tests.support.tables import chance_game


def game_with(*types):
    for seed in range(200):
        log = chance_game(seed=seed)
        if set(types) <= {event.type for event in log.events}:
            return log.model_dump(mode="json")
    raise AssertionError(f"no game has {types}")


def first(document, type):
    return next(event for event in document["events"] if event["type"] == type)


def judge(document):
    for seq, event in enumerate(document["events"], 1):
        event["seq"] = seq
    referee(parse_log(document))


def assert_breach(document, event, reason):
    with pytest.raises(RuleBreach, match=reason) as caught:
        judge(document)
    assert caught.value.seq == event["seq"]
    assert f"event {event['seq']} " in str(caught.value)


@pytest.mark.parametrize(
    "name",
    [
        "scoring/example-game.json",
        "games/native/nine-models-1.json",
        "games/native/nine-models-2.json",
    ],
)
def test_real_logs_pass_and_fail_with_the_other_winner(name):
    document = sample_log(name).model_dump(mode="json")
    judge(document)
    end = document["events"][-1]
    end["winner"] = {"village": "wolves", "wolves": "village"}[end["winner"]]
    assert_breach(document, end, "winner")


@pytest.mark.parametrize(
    ("type", "change", "reason"),
    [
        ("death", lambda e: {"target": e["target"] % 9 + 1}, "target is"),
        ("death", lambda e: {"cause": "shot"}, "cause is"),
        ("dawn", lambda e: {"targets": [] if e["targets"] else [1]}, "targets is"),
        ("check", lambda e: {"target": e["seat"]}, "not a legal target"),
        ("check", lambda e: {"result": "wolves" if e["result"] != "wolves" else None}, "result is"),
        ("check", lambda e: {"seat": e["seat"] % 9 + 1}, "call for the check of seat"),
        ("check", lambda e: {"seen_by": "all"}, "seen_by is"),
        ("tally", lambda e: {"ballots": e["ballots"][1:]}, "ballots is"),
        ("tally", lambda e: {"target": (e["target"] or 0) % 9 + 1}, "target is"),
        ("speech", lambda e: {"round": 5}, "round|rules call for"),
        ("game_over", lambda e: {"win_type": "parity"}, "win_type is"),
    ],
)
def test_a_wrong_fact_is_named(type, change, reason):
    document = game_with(type, "death")
    event = first(document, type)
    event.update(change(event))
    assert_breach(document, event, reason)


def test_the_witch_cannot_act_before_the_wolves():
    document = game_with("potion")
    potion = first(document, "potion")
    document["events"].remove(potion)
    document["events"].insert(0, potion)
    assert_breach(document, potion, "call for the kill")


def test_nobody_votes_twice():
    document = game_with("ballot")
    ballot = first(document, "ballot")
    again = dict(ballot)
    document["events"].insert(ballot["seq"], again)
    assert_breach(document, again, "call for the ballot")


def test_a_game_cannot_stop_before_it_is_decided():
    document = game_with("speech")
    events = document["events"]
    events[first(document, "speech")["seq"] : -1] = []
    assert_breach(document, events[-1], "the rules call for")


def test_the_roles_must_be_the_boards():
    document = game_with("dawn")
    next(p for p in document["players"] if p["role"] == "villager")["role"] = "werewolf"
    with pytest.raises(RuleBreach, match="not those of the board standard-9"):
        judge(document)


def test_talk_and_single_kill_votes_need_not_be_recorded():
    document = game_with("speech", "wolf_chat")
    events = document["events"]
    events[:] = [e for e in events if e["type"] not in ("speech", "wolf_chat", "kill_vote")]
    judge(document)


def test_the_recorded_kill_votes_bind_where_a_missing_one_could_not_outvote_them():
    document = game_with("kill_vote")
    kill = first(document, "kill")
    missing, *recorded = [e for e in document["events"][: kill["seq"]] if e["type"] == "kill_vote"]
    document["events"].remove(missing)
    other = (kill["target"] or 0) % 9 + 1
    recorded[0]["target"], recorded[1]["target"] = other, other % 9 + 1
    judge(document)
    recorded[1]["target"] = other
    assert_breach(document, kill, f"but the rules give {other}$")


def test_last_words_may_follow_the_shot():
    document = sample_log("scoring/example-game.json").model_dump(mode="json")
    words, shot, death = document["events"][39:42]
    words["step"], shot["step"] = shot["step"], words["step"]
    document["events"][39:42] = [shot, death, words]
    judge(document)


def test_dropping_any_event_that_matters_is_noticed():
    rng = random.Random(1)
    needed = {"kill", "check", "dawn", "death", "ballot", "guard", "candidacy", "badge", "sheriff"}
    for seed in range(20):
        document = chance_game("wolf-king-12", seed).model_dump(mode="json")
        events = document["events"]
        events.remove(rng.choice([event for event in events if event["type"] in needed]))
        with pytest.raises((RuleBreach, LogError)):
            judge(document)
