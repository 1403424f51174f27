"""The rules, one situation at a time."""

import pytest

from games.core.decisions import IllegalAnswer
from games.werewolf.rules import events as ev
from games.werewolf.rules.decisions import INVALID_REPLY, Answer
from games.werewolf.rules.referee import referee
from tests.support.tables import PassingTable

WOLF_A, WOLF_B, KING, SEER, WITCH, HUNTER, GUARD, IDIOT, PLAIN_A, PLAIN_B, PLAIN_C = range(1, 12)
ROLES = ["werewolf", "werewolf", "wolf_king", "seer", "witch", "hunter", "guard", "idiot"]
ROLES += ["villager"] * 3


def Game(roles=ROLES, **options):
    return PassingTable(roles, **options)


@pytest.mark.parametrize(
    ("night", "deaths"),
    [
        ({"kill": PLAIN_A}, [(PLAIN_A, "knife")]),
        ({"kill": PLAIN_A, "guard": PLAIN_A}, []),
        ({"kill": PLAIN_A, "potion": "antidote"}, []),
        ({"kill": PLAIN_A, "guard": PLAIN_A, "potion": "antidote"}, [(PLAIN_A, "knife")]),
        ({"guard": PLAIN_A, "poison": PLAIN_A}, [(PLAIN_A, "poison")]),
        ({"kill": None, "poison": WOLF_A}, [(WOLF_A, "poison")]),
        ({"kill": PLAIN_B, "poison": WOLF_A}, [(WOLF_A, "poison"), (PLAIN_B, "knife")]),
        ({"kill": WOLF_B}, [(WOLF_B, "knife")]),
    ],
)
def test_who_is_dead_at_dawn(night, deaths):
    game = Game()
    game.night(**night)
    assert game.deaths == deaths
    assert game.of(ev.Dawn)[0].targets == tuple(seat for seat, _ in deaths)


def test_the_witch_wakes_after_the_wolves():
    game = Game()
    game.night(kill=PLAIN_A)
    order = list(dict.fromkeys(event.type for event in game.events))
    assert order[:7] == ["guard", "wolf_chat", "kill_vote", "kill", "potion", "check", "dawn"]


def test_the_witch_learns_the_victim_only_while_she_has_the_antidote():
    game = Game()
    game.night(kill=PLAIN_A, potion="antidote")
    game.everyone("kill_vote", Answer(target=PLAIN_B))
    potion = game.until("potion")[0]
    assert (potion.victim, potion.choices) == (None, ("none", "poison"))
    assert [e.target for e in game.view(WITCH).events if e.type == "kill"] == [PLAIN_A]


@pytest.mark.parametrize(
    ("rule", "nights"),
    [("first_night", [True, False]), ("never", [False, False]), ("always", [True, True])],
)
def test_when_the_witch_may_save_herself(rule, nights):
    for quiet_nights, allowed in enumerate(nights):
        game = Game(witch_self_save=rule)
        for _ in range(quiet_nights):
            game.night()
        game.everyone("kill_vote", Answer(target=WITCH))
        assert ("antidote" in game.pending[0].choices) == allowed


def test_the_guard_cannot_protect_one_seat_two_nights_running():
    game = Game()
    game.night(guard=GUARD)
    assert GUARD not in game.until("guard")[0].targets
    game.night()
    assert GUARD in game.until("guard")[0].targets


def test_tied_kill_votes_are_drawn_from_the_seed():
    victims = set()
    for seed in range(12):
        game = Game(seed=seed)
        game.everyone("kill_vote", _1=Answer(target=9), _2=Answer(target=10), _3=Answer(target=11))
        victims.add(game.of(ev.Kill)[0].target)
    assert victims == {9, 10, 11}


def test_a_lone_wolf_does_not_confer():
    game = Game(["werewolf", "seer", "villager", "villager"])
    assert game.pending[0].type == "kill_vote"


def test_ballots_are_asked_together_and_shown_together():
    game = Game()
    voters = game.until("ballot")
    assert len(voters) == len(ROLES)
    before = game.view(voters[-1].seat)
    for decision in voters[:-1]:
        game.answer(decision.seat, Answer(target=WOLF_A))
    assert game.view(voters[-1].seat) == before
    game.answer(voters[-1].seat, Answer())
    assert len({ballot.step for ballot in game.of(ev.Ballot)}) == 1
    assert game.of(ev.Tally)[0].counts() == {WOLF_A: 10}


def test_an_unreadable_reply_is_an_abstention():
    game = Game()
    game.everyone("ballot", INVALID_REPLY)
    assert {(b.target, b.fault) for b in game.of(ev.Ballot)} == {(None, "invalid_reply")}
    assert game.deaths == []
    assert game.pending[0].phase == "night"


def test_the_dead_are_not_offered_and_not_accepted_as_targets():
    game = Game()
    game.night(kill=PLAIN_A)
    ballot = game.until("ballot")[0]
    assert PLAIN_A not in ballot.targets
    with pytest.raises(IllegalAnswer, match="seat 9 is not a legal target"):
        game.answer(ballot.seat, Answer(target=PLAIN_A))


def test_a_seat_cannot_answer_out_of_turn_or_twice():
    game = Game()
    game.until("kill_vote")
    game.answer(WOLF_A, Answer())
    for seat in (WOLF_A, SEER):
        with pytest.raises(IllegalAnswer, match="nothing to decide"):
            game.answer(seat, Answer())


@pytest.mark.parametrize(("rule", "voters"), [("runoff", 9), ("runoff_all_vote", 11)])
def test_a_tie_goes_to_a_runoff(rule, voters):
    game = Game(tie=rule)
    game.vote({1: PLAIN_A, 2: PLAIN_B})
    runoff = game.until("ballot")
    assert game.speakers("runoff") == [PLAIN_A, PLAIN_B]
    assert (len(runoff), runoff[0].targets, runoff[0].attempt) == (voters, (9, 10), 2)
    game.vote({1: PLAIN_B})
    assert game.deaths == [(PLAIN_B, "exile")]


@pytest.mark.parametrize(("rule", "votes"), [("runoff", 2), ("nobody", 1)])
def test_a_last_tie_exiles_nobody(rule, votes):
    game = Game(tie=rule)
    for _ in range(votes):
        game.vote({1: PLAIN_A, 2: PLAIN_B})
    assert (game.deaths, game.pending[0].round) == ([], 2)


def test_a_tie_of_everyone_leaves_no_voters():
    game = Game()
    game.vote({seat: seat for seat in range(1, 12)})
    game.until("guard")
    assert (len(game.speakers("runoff")), game.deaths) == (11, [])


def test_last_words_go_to_the_first_nights_dead_and_the_exiled():
    game = Game()
    game.night(kill=PLAIN_A)
    game.exile(WOLF_A)
    game.night(kill=PLAIN_B)
    game.until("ballot")
    assert game.speakers("last_words") == [PLAIN_A, WOLF_A]


def test_discussion_starts_after_the_first_dead_and_goes_round_as_often_as_the_board_says():
    game = Game(discussion_rounds=2)
    game.night(kill=PLAIN_A)
    game.until("ballot")
    assert game.speakers("discussion") == [10, 11, 1, 2, 3, 4, 5, 6, 7, 8] * 2


def test_one_shot_sets_off_another():
    game = Game()
    game.exile(HUNTER)
    game.everyone("shot", Answer(target=KING))
    game.everyone("shot", Answer(target=SEER))
    assert game.deaths == [(HUNTER, "exile"), (KING, "shot"), (SEER, "shot")]


def test_a_hunter_knifed_and_poisoned_cannot_shoot():
    game = Game()
    game.night(kill=HUNTER, poison=HUNTER)
    game.until("ballot")
    assert (game.deaths, game.of(ev.Shot)) == ([(HUNTER, "poison")], [])


def test_a_declined_shot_is_not_announced():
    game = Game()
    game.night(kill=HUNTER)
    game.everyone("shot")
    assert game.of(ev.Shot)[0].seen_by == (HUNTER,)
    assert "shot" not in {event.type for event in game.view(SEER).events}


def test_the_exiled_idiot_stays_and_speaks_but_neither_votes_nor_is_voted_on():
    game = Game()
    game.exile(IDIOT)
    ballots = game.until("ballot")
    assert (game.deaths, game.of(ev.IdiotReveal)[0].target) == ([], IDIOT)
    assert game.speakers("discussion").count(IDIOT) == 2
    assert IDIOT not in [*ballots[0].targets, *(ballot.seat for ballot in ballots)]


def explode(game, wolf, kind):
    while (decision := game.until("speech", kind)[0]).seat != wolf:
        game.answer(decision.seat, Answer())
    game.answer(wolf, Answer(choice="self_destruct"))


def test_a_self_destruction_ends_the_day_without_a_vote_or_a_shot():
    game = Game()
    explode(game, KING, "discussion")
    assert game.deaths == [(KING, "self_destruct")]
    assert (game.of(ev.Ballot), game.pending[0].phase) == ([], "night")


def test_a_board_can_forbid_self_destruction():
    with pytest.raises(IllegalAnswer, match="self_destruct"):
        explode(Game(self_destruct=False), WOLF_A, "discussion")


def test_the_sheriff_is_elected_before_the_dawn_by_those_who_never_ran():
    game = Game(sheriff=True)
    game.night(kill=PLAIN_A)
    game.elect(SEER, WOLF_A, WOLF_B)
    game.everyone("withdrawal", _2=Answer(choice="withdraw"))
    ballots = game.until("ballot")
    assert {ballot.seat for ballot in ballots} == set(range(1, 12)) - {SEER, WOLF_A, WOLF_B}
    assert (ballots[0].targets, game.of(ev.Dawn)) == ((WOLF_A, SEER), [])
    game.vote({PLAIN_A: SEER})
    assert (game.view(1).sheriff, game.deaths) == (SEER, [(PLAIN_A, "knife")])


def test_two_tied_elections_leave_no_sheriff():
    game = Game(sheriff=True, tie="nobody")
    game.elect(SEER, WOLF_A)
    for _ in range(2):
        game.vote({9: SEER, 10: WOLF_A})
    assert [tally.attempt for tally in game.of(ev.Tally)] == [1, 2]
    assert game.of(ev.Sheriff)[0].target is None


def test_the_sheriff_directs_the_speeches_and_his_ballot_breaks_a_tie():
    game = Game(sheriff=True)
    game.elect(SEER)
    game.everyone("speech_order", Answer(choice="descending"))
    game.vote({SEER: WOLF_A, WOLF_A: SEER})
    assert game.speakers("discussion") == [3, 2, 1, 11, 10, 9, 8, 7, 6, 5, SEER]
    assert game.of(ev.Tally)[0].counts() == {WOLF_A: 1.5, SEER: 1}


@pytest.mark.parametrize("heir", [WITCH, None])
def test_the_dead_sheriff_passes_the_badge_or_tears_it_up(heir):
    game = Game(sheriff=True)
    game.night(kill=SEER)
    game.elect(SEER)
    game.everyone("badge", Answer(target=heir))
    assert game.view(1).sheriff == heir


def test_a_self_destruction_in_the_election_destroys_the_badge_but_the_dead_are_still_found():
    game = Game(sheriff=True)
    game.night(kill=PLAIN_A, poison=WOLF_A)
    game.elect(SEER, WOLF_A)
    explode(game, WOLF_A, "campaign")
    game.until("guard")
    assert game.deaths == [(WOLF_A, "self_destruct"), (PLAIN_A, "knife")]
    assert (game.view(2).sheriff, game.of(ev.Ballot)) == (None, [])


SMALL = ["werewolf", "witch", "villager"]


@pytest.mark.parametrize(
    ("rules", "night", "outcome"),
    [
        ({}, {"poison": 1}, ("village", "wolves_out")),
        ({}, {"kill": 2}, ("wolves", "gods_out")),
        ({}, {"kill": 3}, ("wolves", "villagers_out")),
        ({}, {"kill": 3, "poison": 1}, ("wolves", "villagers_out")),
        ({"both_wiped_out": "village"}, {"kill": 3, "poison": 1}, ("village", "wolves_out")),
        ({"win": "all"}, {"kill": 2, "poison": 3}, ("wolves", "all_out")),
        ({"win": "parity"}, {"kill": 3}, ("wolves", "parity")),
    ],
)
def test_how_a_game_ends(rules, night, outcome):
    game = Game(SMALL, **rules)
    game.night(**night)
    assert (game.log().outcome.winner, game.log().outcome.win_type) == outcome
    referee(game.log())


def test_the_last_round_ends_in_a_draw():
    game = Game(max_rounds=2)
    game.vote({})
    game.vote({})
    outcome = game.log().outcome
    assert (outcome.round, outcome.winner, outcome.win_type) == (2, None, "draw")


def test_nothing_happens_after_the_end_not_even_the_hunters_shot():
    game = Game(["werewolf", "hunter", "villager"])
    game.night(kill=2)
    assert [event.type for event in game.events[-3:]] == ["dawn", "death", "game_over"]
    assert (game.pending, game.log().outcome.round) == ([], 1)
