"""Which differences between ratings are established, however often one has looked.

A 95 % interval that is looked at after every game will sooner or later part two equals. These
margins are Robbins's normal-mixture confidence sequence, on the fit's normal approximation, with
the risk shared out over all pairs, so that they hold for every pair at every look at once.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from games.ratings.bradley_terry import PRIOR_GAMES, Fit, Floats, Rating
from games.ratings.results import POINTS_PER_LOGIT, Result

RISK = 0.05
# Margins are tightest for leads of about this many points. Any value keeps them valid.
_USUAL_LEAD = 150
_DEVIATIONS_IN_INTERVAL = 2 * 1.96
_MAX_STEPS, _TOLERANCE = 100, 1e-8


@dataclass(frozen=True, slots=True)
class Difference:
    ahead: str
    behind: str
    lead: float
    margin: float
    # A one-sided record can establish the order while the lead's size is still within its margin.
    established: bool

    def doubt(self, precision: float) -> float:
        """By how much the margin must shrink to give the order, or the lead to this precision."""
        return 0 if self.established else self.margin - max(self.lead, precision)


class Knowledge:
    """What the results of one setting tell about these names, by the ratings' own model."""

    def __init__(self, names: Iterable[str], results: Iterable[Result]) -> None:
        self._names = sorted(names)
        outcomes = defaultdict(list)
        for result in results:
            outcomes[tuple(sorted(result.stakes.items()))].append(result.outcome)
        size = len(self._names) + 1
        self._design = np.vstack([*(self._row(dict(each)) for each in outcomes), np.eye(size)])
        self._wins = np.array([*map(sum, outcomes.values()), *[PRIOR_GAMES] * size])
        self._games = np.array([*map(len, outcomes.values()), *[2 * PRIOR_GAMES] * size])
        self._terms = self._fit(self._design)
        self._information = self._slope(self._design, self._terms)[1]

        self._points = (self._terms * POINTS_PER_LOGIT).tolist()
        order = sorted(range(len(self._names)), key=lambda at: -round(self._points[at], 6))
        self._pairs = list(combinations(order, 2))
        # Even games tell most, so a lead within their margin needs no closer look.
        at_best = np.linalg.inv(self._slope(self._design, np.zeros(size))[1])
        covariance = np.linalg.inv(self._information)
        self._parted = {
            (a, b)
            for a, b in self._pairs
            if (lead := self._points[a] - self._points[b]) > self._margin(at_best, a, b)
            and (lead > self._margin(covariance, a, b) or self._cannot_be_equal(a, b))
        }

    def expect(self, games: Iterable[Result]) -> None:
        """Narrow the margins by games that are planned. That does not depend on who wins."""
        for game in games:
            row = self._row(game.stakes)
            chance = _chances(row @ self._terms)
            self._information += chance * (1 - chance) * np.outer(row, row)

    def differences(self) -> list[Difference]:
        """Every pair, from the top of the table down."""
        covariance = np.linalg.inv(self._information)
        return [
            Difference(
                self._names[a],
                self._names[b],
                self._points[a] - self._points[b],
                self._margin(covariance, a, b),
                (a, b) in self._parted,
            )
            for a, b in self._pairs
        ]

    def _cannot_be_equal(self, a: int, b: int) -> bool:
        """The same test, measured from where the two are equal (a score test).

        At the fit itself the margin of one that never loses grows with its lead, for ever.
        """
        tie = np.delete(np.eye(len(self._terms)), b, axis=1)
        tie[b] = tie[a]
        gradient, information = self._slope(self._design, tie @ self._fit(self._design @ tie))
        covariance = np.linalg.inv(information)
        pull = covariance @ gradient * POINTS_PER_LOGIT
        return bool(pull[a] - pull[b] > self._margin(covariance, a, b))

    def _row(self, stakes: dict[str, float]) -> Floats:
        return np.array([*(stakes.get(name, 0) for name in self._names), 1.0])

    def _fit(self, design: Floats) -> Floats:
        terms = np.zeros(design.shape[1])
        for _ in range(_MAX_STEPS):
            gradient, information = self._slope(design, terms)
            step = np.linalg.solve(information, gradient)
            if (reach := np.abs(design @ step).max()) < _TOLERANCE:
                break
            terms += step * math.log1p(reach) / reach
        return terms

    def _slope(self, design: Floats, terms: Floats) -> tuple[Floats, Floats]:
        """The likelihood's gradient and its information at these terms."""
        chances = _chances(design @ terms)
        spreads = self._games * chances * (1 - chances)
        return (self._wins - self._games * chances) @ design, (design.T * spreads) @ design

    def _margin(self, covariance: NDArray[np.floating], a: int, b: int) -> float:
        in_logits = covariance[a, a] + covariance[b, b] - 2 * covariance[a, b]
        deviation = math.sqrt(in_logits) * POINTS_PER_LOGIT
        return deviation * _deviations(_USUAL_LEAD / deviation, RISK / len(self._pairs))


def established_ranks(names: Sequence[str], differences: Iterable[Difference]) -> list[str]:
    """Those whose order against every other is established."""
    parted = Counter(n for d in differences if d.established for n in (d.ahead, d.behind))
    return [name for name in names if parted[name] and parted[name] == len(names) - 1]


def allowing_for_stopping(fit: Fit) -> Fit:
    """With intervals that hold at every look. Those who stop at a clear lead overestimate it."""

    def widened(rating: Rating) -> Rating:
        deviation = (rating.high - rating.low) / _DEVIATIONS_IN_INTERVAL
        factor = 2 * _deviations(_USUAL_LEAD / deviation, RISK) / _DEVIATIONS_IN_INTERVAL
        low, high = (rating.value + factor * (e - rating.value) for e in (rating.low, rating.high))
        return replace(rating, low=low, high=high)

    return replace(fit, ratings={name: widened(rating) for name, rating in fit.ratings.items()})


def _deviations(usual_lead: float, risk: float) -> float:
    """How many standard deviations a margin needs. The usual lead is given in them too."""
    gain = usual_lead**2
    return math.sqrt((1 + 1 / gain) * (math.log1p(gain) - 2 * math.log(risk)))


def _chances(log_odds: Floats) -> Floats:
    return (1 + np.tanh(log_odds / 2)) / 2
