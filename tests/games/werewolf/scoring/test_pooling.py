import numpy as np
import pytest

from games.ratings.intervals import mean_of, rate_of
from games.werewolf.scoring.columns import ROW_COLUMNS
from games.werewolf.scoring.pooling import pool


def row(game, **values):
    return {**dict.fromkeys(ROW_COLUMNS, 0), "game": game, **values}


def test_rates_pool_their_counts_and_unscored_seats_stay_out_of_means():
    pooled = pool(
        [
            row("a", vote_accuracy_hits=1, vote_accuracy_of=1, depth=8),
            row("a", vote_accuracy_hits=0, vote_accuracy_of=3, depth=None),
            row("b", depth=4),
        ]
    )
    assert (pooled.games, pooled.seats) == (2, 3)
    assert pooled.figures["vote_accuracy"].value == 0.25
    assert (pooled.figures["depth"].value, pooled.figures["depth"].of) == (6, 2)
    assert pooled.figures["kill_precision"] is None


def test_no_rows_give_no_figures():
    assert set(pool([]).figures.values()) == {None}


def test_seats_of_one_game_are_not_independent_trials():
    def interval(game_of):
        rows = [row(game_of(n), wolf_seats=1, wolf_wins=n // 3 % 2) for n in range(60)]
        figure = pool(rows).figures["wolf_win_rate"]
        return figure.high - figure.low

    assert interval(lambda n: n // 3) > 1.5 * interval(lambda n: n)


def test_a_clean_record_has_wilsons_interval():
    figure = rate_of([1] * 10, [1] * 10)
    assert (figure.low, figure.high) == pytest.approx((0.7225, 1), abs=1e-4)


def test_games_that_happen_to_agree_give_no_certainty():
    assert mean_of([7], [1], (0, 10)).low == 0
    assert mean_of([7, 7, 7], [1, 1, 1], (0, 10)).low < 6


@pytest.mark.parametrize("games", [8, 60])
def test_intervals_cover_the_truth_about_as_often_as_they_say(games):
    rng = np.random.default_rng(games)
    covered = []
    for _ in range(600):
        tries = rng.integers(1, 12, games)
        hits = rng.binomial(tries, rng.beta(3, 2, games))
        figures = rate_of(hits, tries), mean_of(hits, tries, (0, 1))
        covered.append([figure.low <= 0.6 <= figure.high for figure in figures])
    assert all(0.92 <= share <= 0.985 for share in np.mean(covered, axis=0))
