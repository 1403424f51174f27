"""Which differences between ratings are established, however often one has looked.

A 95 % interval that is looked at after every game will sooner or later part two equals. These
margins are Robbins's normal-mixture confidence sequence, on the fit's normal approximation, with
the risk shared out over all pairs: they hold for every pair at every look at once.
"""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from games.ratings.bradley_terry import PRIOR_GAMES, Fit
from games.ratings.results import AVERAGE, POINTS_PER_LOGIT, Result

RISK = 0.05
# Margins are tightest for leads of about this many points. Any value keeps them valid.
_USUAL_LEAD = 150


@dataclass(frozen=True, slots=True)
class Difference:
    ahead: str
    behind: str
    lead: float
    margin: float

    @property
    def established(self) -> bool:
        return self.lead > self.margin

    def doubt(self, precision: float) -> float:
        """By how much the margin must shrink to give the order, or the lead to this precision."""
        return self.margin - max(self.lead, precision)


class Knowledge:
    """What the results behind a fit tell about these names, rated or not, in one setting."""

    def __init__(self, names: Iterable[str], fit: Fit, results: Iterable[Result]) -> None:
        self._names = sorted(names)
        ratings = [fit.ratings[n].value if n in fit.ratings else AVERAGE for n in self._names]
        advantage = next((lead.value for lead in fit.advantages.values()), 0)
        self._terms = np.array([*(r - AVERAGE for r in ratings), advantage]) / POINTS_PER_LOGIT
        self._information = np.diag(2 * PRIOR_GAMES * _spread(self._terms))
        self.expect(results)

    def expect(self, games: Iterable[Result]) -> None:
        """Count what these games tell. That does not depend on who wins, so they may be planned."""
        for stakes, count in Counter(tuple(game.stakes.items()) for game in games).items():
            held = dict(stakes)
            row = np.array([*(held.get(name, 0) for name in self._names), 1])
            self._information += count * _spread(row @ self._terms) * np.outer(row, row)

    def differences(self) -> list[Difference]:
        """Every pair, from the top of the table down."""
        covariance = np.linalg.inv(self._information) * POINTS_PER_LOGIT**2
        points = (self._terms * POINTS_PER_LOGIT).tolist()
        order = sorted(range(len(self._names)), key=lambda at: -round(points[at], 6))
        pairs = list(combinations(order, 2))
        return [
            Difference(
                self._names[a],
                self._names[b],
                points[a] - points[b],
                _margin(covariance[a, a] + covariance[b, b] - 2 * covariance[a, b], len(pairs)),
            )
            for a, b in pairs
        ]


def established_ranks(names: Sequence[str], differences: Iterable[Difference]) -> list[str]:
    """Those whose order against every other is established."""
    parted = Counter(n for d in differences if d.established for n in (d.ahead, d.behind))
    return [name for name in names if parted[name] and parted[name] == len(names) - 1]


def _spread(log_odds: np.ndarray) -> np.ndarray:
    return np.asarray((1 - np.tanh(log_odds / 2) ** 2) / 4)


def _margin(variance: float, pairs: int) -> float:
    gain = _USUAL_LEAD**2 / variance
    return math.sqrt(variance * (1 + 1 / gain) * (math.log1p(gain) + 2 * math.log(pairs / RISK)))
