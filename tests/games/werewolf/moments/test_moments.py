import pytest

from games.werewolf.moments import (
    Claim,
    Course,
    choose_highlights,
    find_moments,
    short_list,
    village_curve,
)
from games.werewolf.moments.mvp import contributions
from games.werewolf.rules.beliefs import Belief, Claims
from games.werewolf.rules.decisions import Answer
from games.werewolf.rules.engine import play_out
from games.werewolf.rules.events import Speech
from tests.support.bots import bot_game
from tests.support.tables import setup_with

ROLES = [*["werewolf"] * 3, "seer", "witch", "hunter", *["villager"] * 3]


def scripted(script, beliefs=lambda seat, round: None, roles=ROLES):
    """`script` maps (round, decision) or (round, decision, seat) to a target or an answer."""

    def decide(view, decision):
        when = (decision.round, decision.type)
        planned = script.get((*when, view.seat), script.get(when))
        fields = planned if isinstance(planned, dict) else {"target": planned}
        text = "Well." if decision.needs_text else ""
        return Answer(text=text, player_beliefs=beliefs(view.seat, decision.round), **fields)

    setup = setup_with(roles, max_rounds=4)
    return play_out(setup, dict.fromkeys(setup.roles, decide))


def found(log, claims=()):
    return {(m.kind, m.seat, m.target) for m in find_moments(Course(log, claims))}


def poison(seat):
    return {"choice": "poison", "target": seat}


SEER = {"claims": Claims(role="seer")}
VILLAGE_WIN = {
    (1, "kill_vote"): 7,
    (1, "potion"): {"choice": "antidote"},
    (1, "check"): 1,
    (1, "speech", 1): SEER,
    (1, "speech", 4): SEER,
    (1, "ballot"): 1,
    (2, "kill_vote"): 6,
    (2, "potion"): poison(2),
    (2, "shot"): 3,
}
WOLF_WIN = {
    (1, "kill_vote"): 1,
    (1, "potion"): {"choice": "antidote"},
    (1, "ballot"): 7,
    (2, "kill_vote"): 8,
    (2, "speech", 2): {"choice": "self_destruct"},
    (3, "ballot"): 9,
    (3, "ballot", 9): 3,
}


def test_the_moments_of_a_village_win():
    assert found(scripted(VILLAGE_WIN)) == {
        ("save", 5, 7),
        ("wolf_found", 4, 1),
        ("false_seer", 1, None),
        ("seer_duel", 1, 4),
        ("wolf_exiled", None, 1),
        ("wolf_votes_wolf", None, 1),
        ("night_kill", None, 6),
        ("poison_hit", 5, 2),
        ("shot_hit", 6, 3),
        ("finale", None, 3),
    }


def test_the_moments_of_a_wolf_win():
    assert found(scripted(WOLF_WIN)) == {
        ("self_knife", 5, 1),
        ("wrong_exile", None, 7),
        ("night_kill", None, 8),
        ("self_destruct", 2, None),
        ("swing", None, 9),
        ("deep_wolf", 1, None),
        ("wrong_exile", None, 9),
        ("deciding_vote", None, 9),
    }


def test_a_checked_wolf_is_not_in_deep_cover():
    assert ("deep_wolf", 1, None) not in found(scripted(WOLF_WIN | {(1, "check"): 1}))


def test_a_tie_and_a_guard():
    tie = {(1, "ballot", 1): 4, (1, "ballot", 4): 1, (1, "kill_vote"): 4, (1, "guard"): 4}
    log = scripted(tie | {(1, "ballot"): None}, roles=[*ROLES[:5], "guard", *ROLES[6:]])
    protection, runoff, _ = find_moments(Course(log))
    assert (protection.kind, protection.seat, protection.target) == ("protection", 6, 4)
    assert (runoff.kind, runoff.seats) == ("runoff", (1, 4))


def test_claims_found_in_the_text_reach_the_detectors_and_only_wolves_bluff():
    log = scripted(WOLF_WIN)
    claims = [Claim(s.seq, s.seat, "seer") for s in log.events_of(Speech) if s.seat in (3, 9)]
    assert found(log, claims) - found(log) == {("false_seer", 3, None)}


@pytest.mark.parametrize(
    ("claimants", "duels"), [((3, 6), {("role_duel", 3, 6)}), ((3,), set()), ((9, 6), set())]
)
def test_a_wolf_who_claims_the_hunter_against_the_real_one_is_a_duel(claimants, duels):
    log = scripted(WOLF_WIN)
    claims = [Claim(s.seq, s.seat, "hunter") for s in log.events_of(Speech) if s.seat in claimants]
    assert found(log, claims) - found(log) == duels


@pytest.mark.parametrize(("night", "shown"), [(1, True), (3, False)])
def test_a_blunder_in_a_decided_game_is_no_highlight(night, shown):
    slaughter = {(1, "kill_vote"): 7, (1, "ballot"): 4, (2, "kill_vote"): 6, (4, "kill_vote"): 5}
    course = Course(scripted(slaughter | {(night, "potion"): poison(8)}))
    moments = find_moments(course)
    assert "poison_miss" in {moment.kind for moment in moments}
    assert ("poison_miss" in {m.kind for m in choose_highlights(course, moments)}) == shown


def test_highlights_are_short_and_spread_over_the_game():
    for seed in range(15):
        log = bot_game("idiot-12", seed)
        course = Course(log)
        chosen = choose_highlights(course, find_moments(course))
        assert 5 <= len(chosen) <= 10
        assert len({log.event(moment.seq).round for moment in chosen}) > log.outcome.round / 2
        for moment in chosen:
            played = log.events[moment.seq - 1 : moment.last_seq]
            assert sum(hasattr(event, "text") for event in played) <= 1


def test_the_contribution_score_ranks_the_winners():
    course = Course(scripted(VILLAGE_WIN))
    moments = find_moments(course)
    scores = {winner.seat: winner.score for winner in contributions(course, moments)}
    assert scores == {5: 6.5, 4: 4, 6: 4, 7: 2, 8: 2, 9: 2}
    assert [winner.seat for winner in short_list(course, moments)] == [5]


def test_a_draw_has_no_mvp():
    course = Course(scripted({}))
    assert short_list(course, find_moments(course)) == []


def suspecting(wolves_by_round):
    def beliefs(seat, round):
        wolves = wolves_by_round.get(round, ())
        others = [other for other in range(1, 10) if other != seat]
        return [Belief(seat=s, camp="wolves" if s in wolves else "village") for s in others]

    return beliefs


@pytest.mark.parametrize(("wolves", "end"), [({1, 2, 3}, 1), (range(4, 10), 0), ((), 0.5)])
def test_the_curve_follows_beliefs(wolves, end):
    log = scripted({}, suspecting({4: wolves}))
    curve = village_curve(log)
    assert (curve[0], curve[-1]) == ((1, 0.5), (log.outcome.seq, end))
    assert [seq for seq, _ in curve] == sorted({seq for seq, _ in curve})


def test_the_curve_follows_ballots_without_beliefs():
    assert [value for _, value in village_curve(scripted(WOLF_WIN))] == [0.5, 0, 0.25, 0.25]


def test_a_swing_of_beliefs_is_marked_at_the_speech_that_starts_it():
    log = scripted({}, suspecting({3: {2}, 4: {2}}))
    (swing,) = [moment for moment in find_moments(Course(log)) if moment.kind == "swing"]
    speech = log.event(swing.seq)
    assert (swing.target, swing.shift, speech.type, speech.round) == (2, (0, 6), "speech", 3)
