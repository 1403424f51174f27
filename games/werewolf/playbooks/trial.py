"""Whether a candidate wins more than the incumbent, from deals that both have played.

Most deals end alike for both, and the others are few. An interval from the normal curve or the
bootstrap then finds gains that are not there, so this one rests on the exact sign test.
"""

import math
from collections.abc import Iterable
from functools import cached_property
from statistics import NormalDist
from typing import Self

import numpy as np

from games.core.records import Record
from games.ratings.intervals import Figure

# Each tail of the 95 % interval: the most that a candidate which is no better is promoted.
FALSE_PROMOTION = 0.025
# With fewer deals, even winning all that the incumbent lost could be luck.
FEWEST_DEALS = math.ceil(-math.log2(FALSE_PROMOTION))
POWER = 0.8
# What a further trial is sized for when the candidate did not lead.
WORTHWHILE_GAIN = 0.1
_DRAWS = 50_000


class Pairs(Record):
    """How many deals were won by whom. A draw is no win."""

    both: int = 0
    neither: int = 0
    candidate_only: int = 0
    incumbent_only: int = 0

    @classmethod
    def count(cls, wins: Iterable[tuple[bool, bool]]) -> Self:
        """`wins` has (candidate won, incumbent won) for each deal."""
        deals = list(wins)
        return cls(
            both=deals.count((True, True)),
            neither=deals.count((False, False)),
            candidate_only=deals.count((True, False)),
            incumbent_only=deals.count((False, True)),
        )

    @property
    def deals(self) -> int:
        return self.both + self.neither + self.candidate_only + self.incumbent_only

    @property
    def candidate_wins(self) -> int:
        return self.both + self.candidate_only

    @property
    def incumbent_wins(self) -> int:
        return self.both + self.incumbent_only

    @property
    def gain(self) -> float:
        """The candidate's win rate less the incumbent's."""
        return (self.candidate_only - self.incumbent_only) / self.deals

    @cached_property
    def interval(self) -> tuple[float, float]:
        ahead, behind = self.candidate_only, self.incumbent_only
        return _lower_bound(ahead, behind, self.deals), -_lower_bound(behind, ahead, self.deals)

    @property
    def shows_gain(self) -> bool:
        """True exactly when the whole interval is above zero."""
        return _sign_test(self.candidate_only, self.incumbent_only) < FALSE_PROMOTION

    @property
    def sought_gain(self) -> float:
        return self.gain if self.gain > 0 else WORTHWHILE_GAIN

    @property
    def deals_needed(self) -> int:
        """For a new trial to establish `sought_gain`, if it is real, with a chance of POWER."""
        gain = self.sought_gain
        # One split deal is added and one tied, or a short trial of ties would promise too much.
        split = max((self.candidate_only + self.incumbent_only + 1) / (self.deals + 2), gain)
        level, power = map(NormalDist().inv_cdf, (1 - FALSE_PROMOTION, POWER))
        spread = level * math.sqrt(split) + power * math.sqrt(split - gain**2)
        # The lead, less one deal for continuity, has to exceed spread × √deals.
        return math.ceil(((spread + math.sqrt(spread**2 + 4 * gain)) / (2 * gain)) ** 2)


class Change(Record):
    """One dimension, over the deals in which both sides have a score for it."""

    incumbent: float
    candidate: float
    difference: Figure


class Outcome(Record):
    pairs: Pairs
    interval: tuple[float, float]
    dimensions: dict[str, Change | None]
    # The first release stored none.
    scorer_version: int = 1


def false_promotion_risk(trials: int) -> float:
    """At most this chance of a promotion, if no candidate is really better."""
    return 1 - (1 - FALSE_PROMOTION) ** trials


def _sign_test(ahead: int, behind: int) -> float:
    """The chance of a lead this large or larger, if a coin decided each split deal."""
    split, ways, total = ahead + behind, 1, 0
    for lost in range(behind + 1):
        total += ways
        ways = ways * (split - lost) // (lost + 1)
    return total / (1 << split)


def _lower_bound(ahead: int, behind: int, deals: int) -> float:
    """The gain is the share of split deals times the lead within them.

    Each factor has an exact (Clopper-Pearson) bound, which is a quantile of a beta distribution.
    The two are melded: the product's bound is that quantile of the product of the distributions.
    """
    draw, split = np.random.default_rng(0), ahead + behind
    lead = 2 * draw.beta(ahead, behind + 1, _DRAWS) - 1 if ahead else np.full(_DRAWS, -1.0)
    # The lead is negative with exactly this chance, so no draw can decide the bound's sign.
    negative = _sign_test(ahead, behind)
    if negative < FALSE_PROMOTION:
        lead = lead[lead > 0]
        share = draw.beta(split, deals - split + 1, len(lead))
        return float(np.quantile(share * lead, (FALSE_PROMOTION - negative) / (1 - negative)))
    lead = lead[lead < 0]
    share = draw.beta(split + 1, deals - split, len(lead)) if split < deals else np.ones(len(lead))
    return float(np.quantile(share * lead, FALSE_PROMOTION / negative))
