"""Rates pooled over games, with intervals that know that one game's events hang together."""

import math
from dataclasses import dataclass

from games.ratings.bradley_terry import Floats

_Z = 1.96


@dataclass(frozen=True, slots=True)
class Rate:
    value: float
    low: float
    high: float
    hits: int
    of: int
    games: int


def pooled_rate(hits: Floats, of: Floats) -> Rate | None:
    """From one entry a game. None if there is nothing to count.

    Three wolves win or lose together, so they are no three trials: Wilson's 95 % interval is taken
    at the number of independent trials that would vary as much as these games do.
    """
    total, games = float(of.sum()), int((of > 0).sum())
    if not total:
        return None
    rate = float(hits.sum()) / total
    scatter = float(((hits - rate * of) ** 2).sum()) / total**2
    trials: float = games
    if scatter > 1e-12:
        trials = min(total, rate * (1 - rate) / scatter)
    centre = rate + _Z**2 / (2 * trials)
    margin = _Z * math.sqrt(rate * (1 - rate) / trials + _Z**2 / (4 * trials**2))
    low, high = ((centre + side * margin) / (1 + _Z**2 / trials) for side in (-1, 1))
    return Rate(rate, max(low, 0), min(high, 1), round(hits.sum()), round(total), games)
