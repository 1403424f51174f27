"""95 % intervals for things that come in groups, such as the ballots of one game."""

from dataclasses import dataclass
from math import sqrt

import numpy as np
from numpy.typing import ArrayLike, NDArray

_Z = 1.959964
# Student's t at 97.5 %, for the degrees of freedom at which the series in `_t` is too rough.
_T_OF_FEW = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776}


@dataclass(frozen=True, slots=True)
class Figure:
    value: float
    low: float
    high: float
    # How many things were counted, and in how many groups (games, as a rule).
    of: int
    groups: int


def mean_of(sums: ArrayLike, counts: ArrayLike, bounds: tuple[float, float]) -> Figure | None:
    """A mean, from each group's sum and count. A single group says nothing: its range is all."""
    sums, counts = _filled(sums, counts)
    if not len(counts):
        return None
    total = float(counts.sum())
    mean = float(sums.sum()) / total
    low, high = bounds
    if len(counts) > 1:
        # A few groups may agree by accident, so one more is taken to stray by a sixth of the range.
        doubt = ((high - low) / 6 / len(counts)) ** 2
        margin = _t(len(counts) - 1) * sqrt(_variance(sums - counts * mean, total) + doubt)
        low, high = max(low, mean - margin), min(high, mean + margin)
    return Figure(mean, low, high, int(total), len(counts))


def rate_of(hits: ArrayLike, counts: ArrayLike) -> Figure | None:
    """Wilson's interval, at the number of independent trials that the groups are worth."""
    hits, counts = _filled(hits, counts)
    if not len(counts):
        return None
    total, groups = float(counts.sum()), len(counts)
    rate = float(hits.sum()) / total
    # Without a spread to go by, a group counts as one trial.
    trials = float(groups)
    if groups > 1 and (variance := _variance(hits - counts * rate, total)) > 1e-12:
        worth = rate * (1 - rate) / variance * (_Z / _t(groups - 1)) ** 2
        trials = min(max(worth, trials), total)
    pull = _Z**2 / trials
    centre = (rate + pull / 2) / (1 + pull)
    margin = sqrt(pull * rate * (1 - rate) + pull**2 / 4) / (1 + pull)
    low, high = min(max(centre - margin, 0), rate), max(min(centre + margin, 1), rate)
    return Figure(rate, low, high, int(total), groups)


def _filled(sums: ArrayLike, counts: ArrayLike) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    sizes = np.asarray(counts, dtype=float)
    filled = sizes > 0
    return np.asarray(sums, dtype=float)[filled], sizes[filled]


def _variance(strays: NDArray[np.float64], total: float) -> float:
    """Of the pooled mean, from how far the groups stray from it (the ratio estimator's)."""
    return float((strays * strays).sum()) / total**2 * len(strays) / (len(strays) - 1)


def _t(freedom: int) -> float:
    series = _Z + 2.372272 / freedom + 2.822499 / freedom**2 + 2.555850 / freedom**3
    return _T_OF_FEW.get(freedom, series)
