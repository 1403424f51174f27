"""A team Bradley–Terry fit, with intervals from a Bayesian bootstrap over games.

The first side's log-odds of winning are the setting's advantage, plus the mean strength of its
seats, less the mean strength of the other side's.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.ratings.results import AVERAGE, POINTS_PER_LOGIT, SETTLED_GAMES, Result

Floats = NDArray[np.float64]

RESAMPLES = 500
# Every term starts with this much of a win, and of a loss, against an average opponent. That
# keeps an unbeaten model finite, and as these games are resampled too, its interval wide.
PRIOR_GAMES = 0.5

_TAILS = (0.025, 0.975)
_TOLERANCE = 1e-3
_MAX_STEPS = 100
# A Hessian is kept until some game's log-odds have moved this far from where it was worked out.
_MAX_DRIFT = 0.3
_NUMBERS_AT_ONCE = 3_000_000
# With this many different games for each term, a resample's Hessian is close to the fit's own.
_PLENTY = 20
_MAX_SHORT_STEPS = 16


@dataclass(frozen=True, slots=True)
class Estimate:
    value: float
    low: float
    high: float


@dataclass(frozen=True, slots=True)
class Rating(Estimate):
    rank: int
    best_rank: int
    worst_rank: int
    # The games whose result says something about it: not those against itself alone.
    contested: int


@dataclass(frozen=True, slots=True)
class Fit:
    # Best first. A name that never had anything at stake has none.
    ratings: dict[str, Rating]
    # The points by which the first side is ahead in each setting, between equal players.
    advantages: dict[str, Estimate]


def fit_ratings(results: Sequence[Result], ranked: Collection[str] | None = None) -> Fit:
    """Rate everybody at the tables, and rank those in `ranked` (by default, all)."""
    if not results:
        return Fit({}, {})
    contested = Counter(name for result in results for name in result.stakes)
    names, settings = sorted(contested), sorted({result.setting for result in results})
    terms = _fit_and_resample(*_design(results, names, settings)) * POINTS_PER_LOGIT
    strengths, advantages = terms[:, : len(names)], terms[:, len(names) :]
    if names:
        # A newcomer counts less in the average, or its doubt would widen everybody's interval.
        weights = [min(contested[name], SETTLED_GAMES) for name in names]
        strengths = AVERAGE + strengths - np.average(strengths, 1, weights, keepdims=True)
    shown = [at for at, name in enumerate(names) if ranked is None or name in ranked]
    ranks = 1 + np.argsort(np.argsort(-strengths[:, shown].round(6), stable=True))
    ratings = {
        names[at]: _rating(strengths[:, at], its_ranks, contested[names[at]])
        for at, its_ranks in zip(shown, ranks.T, strict=True)
    }
    return Fit(
        dict(sorted(ratings.items(), key=lambda item: item[1].rank)),
        {setting: Estimate(*_spread(advantages[:, at])) for at, setting in enumerate(settings)},
    )


def _rating(strengths: Floats, ranks: NDArray[np.intp], contested: int) -> Rating:
    rank = int(ranks[0])
    best, worst = np.quantile(ranks[1:], _TAILS, method="nearest").tolist()
    return Rating(*_spread(strengths), rank, min(best, rank), max(worst, rank), contested)


def _spread(values: Floats) -> tuple[float, float, float]:
    low, high = np.quantile(values[1:], _TAILS).tolist()
    return float(values[0]), low, high


def _design(
    results: Sequence[Result], names: list[str], settings: list[str]
) -> tuple[Floats, Floats, Floats, list[str]]:
    """One row for each different game: its terms, outcome, how often it was played, and group."""
    column = {name: at for at, name in enumerate(names)}
    size = len(names) + len(settings)
    # Sorted, so that not even the resamples depend on the order of the games.
    tally = sorted(Counter(result.essence for result in results).items(), key=itemgetter(0))
    rows = np.zeros((len(tally), size))
    for row, ((setting, stakes, _, _), _) in zip(rows, tally, strict=True):
        row[len(names) + settings.index(setting)] = 1
        for name, stake in stakes:
            row[column[name]] = stake
    return (
        np.vstack([rows, np.eye(size), np.eye(size)]),
        np.array([outcome for (_, _, outcome, _), _ in tally] + [1.0] * size + [0.0] * size),
        np.array([count for _, count in tally] + [PRIOR_GAMES] * 2 * size),
        [group for (*_, group), _ in tally] + [""] * 2 * size,
    )


def _fit_and_resample(
    design: Floats, outcomes: Floats, counts: Floats, groups: list[str]
) -> Floats:
    """The fitted terms in the first row, and those of one resample in each further row."""
    fitted = _maximise(design, outcomes, counts[None], np.zeros((1, design.shape[1])))
    chances = _chances(design, fitted)
    inverse = np.linalg.inv(_curvature(design, counts * chances * (1 - chances))[0])
    # How far each game pulls the terms. It takes a resample most of its way in one product.
    pulls = (design * (outcomes - chances).T) @ inverse
    random = np.random.default_rng(0)
    batch = max(1, _NUMBERS_AT_ONCE // max(len(design), design.shape[1] ** 2))
    firsts: dict[str, int] = {}
    leaders = [firsts.setdefault(group, at) if group else at for at, group in enumerate(groups)]
    shapes = np.where(list(map(bool, groups)), 1, counts)
    resampled = []
    for done in range(0, RESAMPLES, batch):
        # Each game gets an exponential weight; a sum of those has a gamma distribution.
        weights = random.gamma(shapes, size=(min(batch, RESAMPLES - done), len(counts)))
        if firsts:  # A group's games share one weight.
            weights = weights[:, leaders] * counts / shapes
        terms, left = fitted + np.clip(weights @ pulls, -1, 1), np.arange(len(weights))
        if len(design) >= _PLENTY * design.shape[1]:
            left = _settle(design, outcomes, weights, terms, inverse)
        if len(left):
            terms[left] = _maximise(design, outcomes, weights[left], terms[left])
        resampled.append(terms)
    return np.vstack([fitted, *resampled])


def _settle(
    design: Floats, outcomes: Floats, weights: Floats, terms: Floats, inverse: Floats
) -> NDArray[np.intp]:
    """Newton's method with one Hessian for all, in single precision, at a fraction of the cost.

    It changes the rows of `terms` that arrive, and returns the others' places.
    """
    games, results, shares = (each.astype(np.float32) for each in (design, outcomes, weights))
    trial, moving = terms.copy(), np.arange(len(terms))
    for _ in range(_MAX_SHORT_STEPS):
        errors = _chances(games, trial.astype(np.float32))
        errors -= results
        errors *= shares
        step = (errors @ games) @ inverse
        trial -= np.clip(step, -1, 1)
        if (arrived := np.abs(step).max(axis=1) <= _TOLERANCE).any():
            terms[moving[arrived]] = trial[arrived]
            moving, trial, shares = moving[~arrived], trial[~arrived], shares[~arrived]
        if not len(moving):
            break
    return moving


def _maximise(design: Floats, outcomes: Floats, weights: Floats, start: Floats) -> Floats:
    """Logistic regression by Newton's method, once for each row of weights and of `start`."""
    terms, moving = start.copy(), np.arange(len(weights))
    curvature = np.empty((*terms.shape, terms.shape[1]))
    drift = np.full(len(weights), np.inf)
    for _ in range(_MAX_STEPS):
        chances = _chances(design, terms[moving])
        if (stale := drift[moving] > _MAX_DRIFT).any():
            spreads = (weights * chances * (1 - chances))[stale]
            curvature[moving[stale]], drift[moving[stale]] = _curvature(design, spreads), 0
        gradient = (weights * (outcomes - chances)) @ design
        step = np.linalg.solve(curvature[moving], gradient[..., None])[..., 0]
        # Shortened like this, a step never overshoots a logistic likelihood.
        moves = step @ design.T
        reach = np.abs(moves, out=moves).max(axis=1) + 1e-12
        terms[moving] += step * (np.log1p(reach) / reach)[:, None]
        drift[moving] += reach
        if (arrived := reach <= _TOLERANCE).all():
            break
        if arrived.any():
            moving, weights = moving[~arrived], weights[~arrived]
    return terms


def _chances(design: NDArray[Any], terms: NDArray[Any]) -> NDArray[Any]:
    """The first side's, in each game, for each row of terms. In place, as these are many."""
    chances: NDArray[Any] = (terms / 2) @ design.T
    np.tanh(chances, out=chances)
    chances += 1
    chances /= 2
    return chances


def _curvature(design: Floats, spreads: Floats) -> Floats:
    """The Hessian for each row of spreads. It only steers, so single precision will do.

    A few large products, not one for each row: on a busy machine, the threads of many small ones
    spend far longer waiting for each other than working.
    """
    size = design.shape[1]
    first, second = np.triu_indices(size)
    terms, weights = design.T.astype(np.float32, order="C"), spreads.astype(np.float32)
    sums = np.zeros((len(spreads), len(first)))
    block = max(1, _NUMBERS_AT_ONCE // len(first))
    for start in range(0, len(design), block):
        games = slice(start, start + block)
        sums += weights[:, games] @ (terms[first, games] * terms[second, games]).T
    # Rounding must not make it singular.
    sums[:, first == second] += 1e-5 * sums[:, first == second] + 1e-9
    curvature = np.empty((len(spreads), size, size))
    curvature[:, first, second] = curvature[:, second, first] = sums
    return curvature
