import math
import random
from statistics import fmean

import choix
import pytest

from games.ratings import bradley_terry
from games.ratings.bradley_terry import fit_ratings
from games.ratings.elo import elo_histories
from games.ratings.results import POINTS_PER_LOGIT, Result
from games.werewolf.scoring.profiles import HISTORY_POINTS, Meetings, meetings_in, thinned
from tests.support.standings import beats, evenly_spread, simulate


@pytest.mark.parametrize(("mixed", "games"), [(False, 1000), (True, 5000)])
def test_the_fit_recovers_the_order_and_the_advantage(mixed, games):
    truth = evenly_spread(5, 120)
    fit = fit_ratings(simulate(truth, games, seed=1, mixed=mixed, advantage=-150))
    assert list(fit.ratings) == list(truth)
    assert [r.value for r in fit.ratings.values()] == pytest.approx([*truth.values()], abs=60)
    assert fit.advantages["standard-9"].value == pytest.approx(-150, abs=40)


@pytest.mark.parametrize("mixed", [False, True])
def test_intervals_cover_the_truth_about_95_times_in_100(mixed):
    truth, covered, ranged = evenly_spread(6, 60), [], []
    for seed in range(30):
        ratings = fit_ratings(simulate(truth, 150, seed=seed, mixed=mixed)).ratings
        for rank, (name, true) in enumerate(truth.items(), 1):
            covered.append(ratings[name].low <= true <= ratings[name].high)
            ranged.append(ratings[name].best_rank <= rank <= ratings[name].worst_rank)
    assert 0.90 <= fmean(covered) <= 0.99
    assert fmean(ranged) >= 0.93


def test_two_player_games_agree_with_choix():
    names = list(evenly_spread(7, 70))
    duels = [
        (r.first[0], r.second[0]) if r.outcome else (r.second[0], r.first[0])
        for r in simulate(evenly_spread(7, 70), 600, seed=3, advantage=0)
    ]
    # Each duel once from either side leaves no advantage, for which choix has no term.
    results = [Result("duel", (a,), (b,), 1.0) for a, b in duels]
    results += [Result("duel", (b,), (a,), 0.0) for a, b in duels]
    ours = [fit_ratings(results).ratings[name].value for name in names]

    def by_choix(pairs, size):
        strengths = choix.ilsr_pairwise(size, pairs)[: len(names)]
        return list(1500 + (strengths - strengths.mean()) * POINTS_PER_LOGIT)

    pairs = [(names.index(a), names.index(b)) for a, b in duels]
    assert ours == pytest.approx(by_choix(pairs, 7), abs=2)
    # With our prior, as games against an eighth player, the two are the same.
    prior = [pair for at in range(7) for pair in ((at, 7), (7, at))]
    assert ours == pytest.approx(by_choix(4 * pairs + prior, 8), abs=0.01)


def test_the_order_of_games_changes_nothing_not_even_the_intervals():
    results = simulate(evenly_spread(5, 50), 80, seed=2, mixed=True)
    assert fit_ratings(results) == fit_ratings(random.Random(0).sample(results, len(results)))


@pytest.mark.parametrize("wins", [1, 2, 50, 5000])
def test_an_unbeaten_model_stays_finite_and_a_few_wins_prove_nothing(wins):
    ratings = fit_ratings(beats("a", "b", wins)).ratings
    best = ratings["a"]
    assert math.isfinite(best.high)
    assert ratings["b"].value < best.value < 2500
    assert best.low < best.value < best.high
    assert (best.worst_rank == 1) == (wins > 2)


def test_always_holding_the_stronger_camp_earns_no_rating():
    def games(village, wolves):
        return [Result("b", (village,), (wolves,), float(at % 5 == 0)) for at in range(200)]

    ratings = fit_ratings(games("a", "lucky") + games("a", "a")).ratings
    assert ratings["lucky"].value == pytest.approx(ratings["a"].value, abs=5)


def test_draws_count_half():
    ratings = fit_ratings([Result("b", (a,), (b,), 0.5) for a, b in ["xy", "yx"] * 10]).ratings
    assert [r.value for r in ratings.values()] == pytest.approx([1500, 1500])


def test_only_those_asked_for_are_ranked_and_playing_oneself_gives_no_rating():
    results = beats("bot", "a", 20) + beats("a", "b", 20) + beats("alone", "alone", 20)
    ratings = fit_ratings(results, {"a", "b", "alone"}).ratings
    assert {name: rating.rank for name, rating in ratings.items()} == {"a": 1, "b": 2}
    assert fit_ratings(beats("alone", "alone", 3)).ratings == {}


def test_a_newcomer_hardly_widens_the_intervals_of_the_others():
    results = simulate(evenly_spread(3, 50), 600, seed=1)
    before = fit_ratings(results).ratings["m01"]
    after = fit_ratings(results + beats("new", "m00")).ratings["m01"]
    assert after.high - after.low < 1.3 * (before.high - before.low)


def test_elo_moves_by_the_share_of_each_camp_and_sums_to_nothing():
    histories = elo_histories([Result("b", ("a", "a", "a", "b"), ("b", "c"), 1.0)])
    assert histories == {"a": [(0, 1512)], "b": [(0, 1496)], "c": [(0, 1492)]}


def test_elo_gives_less_for_an_expected_win():
    elos = [1500, *(elo for _, elo in elo_histories(beats("a", "b", 3))["a"])]
    assert elos[1] - elos[0] == 16 > elos[3] - elos[2] > 0


def test_meetings_leave_out_whoever_sat_in_both_camps():
    results = [*beats("a", "b", 3), Result("b", ("a", "b"), ("b",), 0.0)]
    meetings = meetings_in([*results, Result("b", ("b",), ("a",), 0.5)])
    assert meetings == {"a": {"b": Meetings(3, 1, 0)}, "b": {"a": Meetings(0, 1, 3)}}


def test_a_long_history_keeps_its_ends():
    kept = thinned(range(1000))
    assert (len(kept), kept[0], kept[-1]) == (HISTORY_POINTS, 0, 999)


@pytest.mark.parametrize("steps", [8, 16])
def test_a_large_fits_short_cut_gives_the_intervals_of_the_full_method(monkeypatch, steps):
    results = simulate(evenly_spread(8, 60), 400, seed=1, mixed=True) + beats("new", "m00", 3)
    monkeypatch.setattr(bradley_terry, "_MAX_SHORT_STEPS", steps)
    quick = fit_ratings(results).ratings
    monkeypatch.setattr(bradley_terry, "_PLENTY", len(results))
    full = fit_ratings(results).ratings
    assert quick != full
    for name, rating in full.items():
        found = quick[name]
        assert (found.low, found.high) == pytest.approx((rating.low, rating.high), abs=1)
