from collections import Counter

import pytest

from benchmarks.stopping import league
from games.ratings.bradley_terry import fit_ratings
from games.ratings.differences import Knowledge, established_ranks
from games.werewolf.rules.board import builtin_boards
from games.werewolf.tournaments.challengers import catching_up
from games.werewolf.tournaments.schedules import schedule
from games.werewolf.tournaments.stopping import is_settled, least_sure
from tests.support.standings import beats

BOARD = builtin_boards()["standard-9"]


def knowing(results, names="abc"):
    return Knowledge(names, results)


@pytest.mark.parametrize("seating", ["mixed", "camps"])
@pytest.mark.parametrize("count", [2, 3, 5, 12])
def test_a_challenger_holds_every_seat_of_every_earlier_deal_once(seating, count):
    played = schedule(BOARD, [f"m{at}" for at in range(count)], 3 * count, seating, 7)
    owed = catching_up(BOARD, played, {"new": len(played)}, seating)
    held = [(g.seed, seat) for g in owed for seat, name in enumerate(g.models) if name == "new"]
    assert sorted(held) == [(seed, seat) for seed in (7, 8, 9) for seat in range(9)]
    assert all({"new"} < set(game.models) for game in owed)
    for done in range(len(owed) + 1):
        assert (
            catching_up(BOARD, played + owed[:done], {"new": len(played)}, seating) == owed[done:]
        )


def test_challengers_take_turns_and_meet_every_rival():
    played = schedule(BOARD, "abc", 9, "camps", 0)
    owed = catching_up(BOARD, played, {"x": 9, "y": 9}, "camps")
    assert "".join(max(game.models) for game in owed) == "xxyy" * 3
    assert Counter(min(game.models) for game in owed) == dict.fromkeys("abc", 4)


def test_games_go_to_the_pair_whose_order_is_least_sure():
    results = beats("a", "b", 60) + beats("a", "c", 60) + beats("b", "a", 4) + beats("c", "a", 4)
    knowledge = knowing(results + beats("b", "c", 6) + beats("c", "b", 4))
    assert established_ranks("abc", knowledge.differences()) == ["a"]
    chosen = least_sure(BOARD, knowledge, 100, 7, "camps", 50)
    assert [(game.seed, set(game.models)) for game in chosen] == [
        (seed, {"b", "c"}) for seed in (50, 50, 51, 51, 52, 52)
    ]


def test_equals_are_settled_by_the_precision_and_never_ordered():
    knowledge = knowing(beats("a", "b", 100) + beats("b", "a", 100), "ab")
    assert is_settled(knowledge, 100) and not is_settled(knowledge, 50)
    assert established_ranks("ab", knowledge.differences()) == []


def test_a_few_wins_or_none_establish_nothing():
    for results in ([], beats("a", "b", 5)):
        assert not any(pair.established for pair in knowing(results).differences())


def test_one_that_never_loses_is_established_and_gets_no_more_games():
    knowledge = knowing(beats("a", "b", 20) + beats("a", "c", 20))
    assert established_ranks("abc", knowledge.differences()) == ["a"]
    chosen = least_sure(BOARD, knowledge, 100, 6, "camps", 0)
    assert {name for game in chosen for name in game.models} == {"b", "c"}


def test_leads_are_those_of_the_leaderboard():
    results = beats("a", "b", 9) + beats("b", "a", 4) + beats("b", "c", 7) + beats("c", "a", 1)
    ratings = fit_ratings(results).ratings
    for pair in knowing(results).differences():
        lead = ratings[pair.ahead].value - ratings[pair.behind].value
        assert pair.lead == pytest.approx(lead, abs=0.5)


def test_intervals_cover_the_truth_where_stopping_early_overstates_the_leads():
    runs = [league((0, 150, 300, 450), seed, choosing=True, precision=100) for seed in range(20)]
    assert sum(run.covered_unwidened for run in runs) < sum(run.covered for run in runs) >= 19
    assert not any(run.false_order for run in runs)


def test_choosing_pairs_takes_fewer_games_than_the_even_schedule():
    even, chosen = (league((0, 20, 500, 900), 1, choosing=c, precision=150) for c in (False, True))
    assert chosen.games < 0.8 * even.games
    assert (chosen.ranks, chosen.false_ranks) == (2, 0)
