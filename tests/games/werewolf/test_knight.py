"""The knight: his rule, what it proves, and who can play him."""

import json

import pytest

from games.core.decisions import IllegalAnswer
from games.core.errors import RuleBreach
from games.llm.messages import UnusableReply
from games.werewolf.agents.prompting import prompt
from games.werewolf.agents.reading import read_answer
from games.werewolf.importers.soundness import check_soundness
from games.werewolf.moments import Course, find_moments
from games.werewolf.rules import events as ev
from games.werewolf.rules.board import builtin_boards
from games.werewolf.rules.decisions import Answer
from games.werewolf.rules.log import parse_log
from games.werewolf.rules.referee import referee
from games.werewolf.scoring.deals import Holds
from games.werewolf.scoring.knowledge import knowledge_of
from games.werewolf.scoring.metrics import attempts
from media.scene import scenes_of, table_after
from tests.support.bots import bot_game
from tests.support.tables import PassingTable

WOLF, KING, KNIGHT, SEER, PLAIN_A, PLAIN_B, PLAIN_C = range(1, 8)
ROLES = ["werewolf", "wolf_king", "knight", "seer", "villager", "villager", "villager"]


def at_his_turn(roles=ROLES, game=None, kind="discussion", **options):
    game = game or PassingTable(roles, max_rounds=2, **options)
    while game.until("speech", kind)[0].seat != KNIGHT:
        game.answer(game.pending[0].seat, Answer())
    return game


def challenge(game, target):
    game.answer(KNIGHT, Answer(choice="challenge", target=target))
    return game


def finished(game):
    while game.pending:
        game.answer(game.pending[0].seat, Answer())
    referee(game.log())
    check_soundness(game.log())
    return game.log()


def test_the_board():
    roles = {"werewolf": 3, "wolf_king": 1, "seer": 1, "witch": 1, "guard": 1, "knight": 1}
    assert builtin_boards()["knight-12"].roles == roles | {"villager": 4}


@pytest.mark.parametrize("wolf", [WOLF, KING])
def test_a_wolf_dies_without_words_or_a_shot_and_night_falls(wolf):
    game = challenge(at_his_turn(), wolf)
    assert game.deaths == [(wolf, "challenge")]
    assert (game.pending[0].round, game.pending[0].phase) == (2, "night")
    assert not game.of(ev.Shot) + game.of(ev.Tally) + game.speakers("last_words")
    assert (game.of(ev.Challenge)[0].seen_by, game.of(ev.Challenge)[0].result) == ("all", "wolves")
    finished(game)


@pytest.mark.parametrize("rounds", [1, 2])
def test_against_anyone_else_the_knight_dies_and_the_day_goes_on(rounds):
    game = challenge(at_his_turn(discussion_rounds=rounds), SEER)
    ballots = game.until("ballot")
    others = [seat for seat in range(1, 8) if seat != KNIGHT]
    assert game.deaths == [(KNIGHT, "challenge")]
    assert sorted(game.speakers("discussion")) == sorted(others * rounds)
    assert game.speakers("last_words") == []
    assert [ballot.seat for ballot in ballots] == list(ballots[0].targets) == others
    finished(game)


def test_he_has_one_challenge_and_speaking_does_not_spend_it():
    game = at_his_turn(discussion_rounds=2)
    game.answer(KNIGHT, Answer(text="Not yet."))
    challenge(at_his_turn(game=game), WOLF)
    assert at_his_turn(game=game).pending[0].choices == ()
    with pytest.raises(IllegalAnswer):
        challenge(game, KING)


@pytest.mark.parametrize(
    "answer",
    [Answer(choice="challenge"), Answer(choice="challenge", target=KNIGHT), Answer(target=WOLF)],
)
def test_a_challenge_names_another_living_seat_and_a_speech_none(answer):
    with pytest.raises(IllegalAnswer):
        at_his_turn().answer(KNIGHT, answer)


def test_not_in_the_election_nor_as_last_words():
    game = PassingTable(ROLES, sheriff=True)
    game.night(kill=KNIGHT)
    game.elect(KNIGHT, SEER)
    assert at_his_turn(game=game, kind="campaign").pending[0].choices == ()
    game.vote({PLAIN_A: KNIGHT, PLAIN_B: SEER})
    for kind in ("runoff", "last_words"):
        assert at_his_turn(game=game, kind=kind).pending[0].choices == ()


def test_a_sheriff_who_falls_passes_the_badge_before_the_vote():
    game = PassingTable(ROLES, sheriff=True, max_rounds=2)
    game.elect(KNIGHT)
    challenge(at_his_turn(game=game), SEER).everyone("badge", Answer(target=SEER))
    game.exile(WOLF)
    assert game.of(ev.Tally)[0].counts() == {WOLF: 6.5}
    finished(game)


@pytest.mark.parametrize("tie", ["runoff", "runoff_all_vote"])
def test_a_tied_knight_who_falls_is_out_of_the_runoff(tie):
    game = PassingTable(ROLES, tie=tie, max_rounds=2)
    game.vote({PLAIN_A: KNIGHT, PLAIN_B: WOLF})
    ballots = challenge(at_his_turn(game=game, kind="runoff"), SEER).until("ballot")
    assert {ballot.targets for ballot in ballots} == {(WOLF,)}
    assert KNIGHT not in [ballot.seat for ballot in ballots]
    finished(game)


@pytest.mark.parametrize(("target", "win_type"), [(1, "wolves_out"), (2, "gods_out")])
def test_a_challenge_can_end_the_game(target, win_type):
    log = finished(challenge(at_his_turn(["werewolf", "villager", "knight", "villager"]), target))
    assert (log.outcome.win_type, log.outcome.round) == (win_type, 1)
    assert find_moments(Course(log))[-1].seq == log.events_of(ev.Challenge)[0].seq


@pytest.mark.parametrize("check", [referee, check_soundness])
@pytest.mark.parametrize("forged", [{"result": "village"}, {"seat": SEER}, {"target": KNIGHT}])
def test_a_forged_challenge_is_refused(check, forged):
    document = finished(challenge(at_his_turn(), WOLF)).model_dump(mode="json")
    (event,) = (event for event in document["events"] if event["type"] == "challenge")
    event |= forged
    with pytest.raises(RuleBreach) as breach:
        check(parse_log(document))
    assert breach.value.seq == event["seq"]


@pytest.mark.parametrize(
    ("target", "loser", "kind"), [(WOLF, WOLF, "challenge_hit"), (SEER, KNIGHT, "challenge_miss")]
)
def test_it_is_scored_marked_and_shown(target, loser, kind):
    log = finished(challenge(at_his_turn(), target))
    (duel,) = log.events_of(ev.Challenge)
    assert attempts(log)[KNIGHT, "skill_efficiency"] == [(duel.seq, target == WOLF)]
    *_, known = knowledge_of(log, PLAIN_A).values()
    knight, rival = (fact.constraint for fact in known.facts if fact.seq == duel.seq)
    assert knight == Holds(KNIGHT, frozenset({"knight"}))
    assert ("werewolf" in rival.roles, "seer" in rival.roles) == (target == WOLF, target == SEER)
    assert [(m.seat, m.target) for m in find_moments(Course(log)) if m.kind == kind] == [
        (KNIGHT, target)
    ]
    table = table_after(scenes_of([event for event in log.events if event.seen_by == "all"]))
    assert (table[KNIGHT]["shown"], table[loser]["fate"]) == ("knight", "challenge")


@pytest.mark.parametrize(
    ("reply", "read"),
    [
        ({"choice": "challenge", "target": "Seat 2", "text": ""}, ("challenge", 2, "")),
        ({"choice": "决斗", "target": "2号", "text": "Never said."}, ("challenge", 2, "")),
        ({"choice": "speak", "target": "2", "text": "Hm."}, ("speak", None, "Hm.")),
        ({"text": "Hm."}, ("speak", None, "Hm.")),
    ],
)
def test_a_model_challenges_only_when_it_says_so(reply, read):
    game = at_his_turn()
    answer = read_answer(json.dumps(reply), game.view(KNIGHT), game.pending[0])
    assert (answer.choice, answer.target, answer.text) == read


def test_a_model_that_challenges_nobody_is_asked_again():
    game = at_his_turn()
    with pytest.raises(UnusableReply):
        read_answer('{"choice": "challenge", "target": "none"}', game.view(KNIGHT), game.pending[0])


@pytest.mark.parametrize(("language", "told"), [("en", "is no wolf, so the"), ("zh", "骑士出局。")])
def test_models_are_told_the_outcome(language, told):
    game = challenge(at_his_turn(language=language), SEER)
    decision = game.pending[0]
    assert told in prompt(game.view(decision.seat), decision)[1]["content"]


def test_the_bot_challenges_in_most_games_and_hits_more_often_than_not():
    duels = [d for seed in range(12) for d in bot_game("knight-12", seed).events_of(ev.Challenge)]
    assert len(duels) > 6
    assert sum(duel.result == "wolves" for duel in duels) > len(duels) / 2
