from dataclasses import replace

import pytest

from games.ratings.intervals import Figure
from games.werewolf.scoring.columns import ROW_COLUMNS
from games.werewolf.scoring.grades import grade_of
from games.werewolf.scoring.pooling import pool
from games.werewolf.scoring.scorecard import Scorecard
from tests.support.bots import bot_game


@pytest.mark.parametrize(
    ("low", "high", "careful", "careless"),
    [
        (0.2, 0.4, "master", "intuitive"),
        (0.1, 0.9, "sound", "intuitive"),
        (-0.3, 0.09, "guesser", "beginner"),
        (0.05, 0.9, "not_established", "not_established"),
        (-0.3, 0.12, "not_established", "not_established"),
    ],
)
def test_a_grade_needs_the_whole_interval(low, high, careful, careless):
    edge = Figure((low + high) / 2, low, high, 100, 10)
    for slips, expected in (2, careful), (3, careless):
        counts = {"game": 1, "snapshots": 10, "answers": 100, "slips": slips}
        pooled = pool([dict.fromkeys(ROW_COLUMNS, 0) | counts])
        assert grade_of(replace(pooled, figures={"read_edge": edge})) == expected
        assert grade_of(pooled) == "not_established"


def test_two_games_establish_nothing():
    cards = [Scorecard(bot_game(seed=seed, models=("bot/random",))) for seed in (1, 2)]
    rows = [{**seat.row, "game": n} for n, card in enumerate(cards) for seat in card.seats]
    assert grade_of(pool(rows)) == "not_established"
