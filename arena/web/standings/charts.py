"""The geometry of the Elo chart. Coordinates are percentages, so the words keep their size."""

import math
from collections.abc import Sequence
from typing import Any

from arena.presentation.standings.notices import name_of
from games.models.standings import Standing
from games.ratings.results import AVERAGE

_STEPS = (10, 25, 50, 100, 200, 500, 1000)
_MOST_LINES = 6


def elo_chart(rows: Sequence[Standing]) -> dict[str, Any] | None:
    """Each one's Elo over its own games, from the average at which everybody starts."""
    rated = [row for row in rows if row.elo is not None]
    if not rated:
        return None
    elos = [AVERAGE, *(point.elo for row in rated for point in row.profile.history)]
    reach = max(elos) - min(elos)
    step = next((step for step in _STEPS if reach < step * (_MOST_LINES - 2)), _STEPS[-1])
    bottom = math.ceil(min(elos) / step - 1) * step
    top = math.floor(max(elos) / step + 1) * step
    games = max(row.profile.history[-1].games for row in rated)

    def down(elo: float) -> float:
        return round(100 * (top - elo) / (top - bottom), 2)

    def path(row: Standing) -> str:
        points = [(0, float(AVERAGE)), *((p.games, p.elo) for p in row.profile.history)]
        return " ".join(f"{100 * count / games:.2f},{down(elo)}" for count, elo in points)

    return {
        "levels": [{"elo": elo, "down": down(elo)} for elo in range(bottom, top + 1, step)],
        "games": games,
        "lines": [
            {
                "name": name_of(row),
                "elo": row.elo,
                "side": rows.index(row),
                "points": path(row),
                "since": row.profile.history[0].day,
                "until": row.profile.history[-1].day,
            }
            for row in rated
        ],
    }
