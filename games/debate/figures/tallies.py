"""A figure together with the debates that it comes from. A question is the unit of its interval."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from games.debate.figures.facts import Facts
from games.ratings.intervals import Figure, mean_of, rate_of

Observations = Iterable[tuple[Facts, float]]


class Share(NamedTuple):
    """What one debate adds to a figure."""

    debate: str
    question: str
    amount: float
    of: float


@dataclass(frozen=True, slots=True)
class Tally:
    # None with nothing to count.
    figure: Figure | None
    shares: tuple[Share, ...]

    @property
    def amount(self) -> float:
        return sum(share.amount for share in self.shares)

    @property
    def of(self) -> int:
        return round(sum(share.of for share in self.shares))

    def against(self, neutral: float) -> Literal[-1, 0, 1]:
        """The side of `neutral` on which the whole interval lies, or 0."""
        if self.figure is None:
            return 0
        return 1 if self.figure.low > neutral else -1 if self.figure.high < neutral else 0


def rate(observations: Observations) -> Tally:
    shares = shares_of(observations)
    return Tally(rate_of(*_columns(shares)), shares)


def mean(observations: Observations, bounds: tuple[float, float]) -> Tally:
    shares = shares_of(observations)
    return Tally(mean_of(*_columns(shares), bounds), shares)


def difference(one: Tally, other: Tally) -> Tally:
    """Of two figures between 0 and 1, question by question, on the questions that both have."""
    first, second = _by_question(one.shares), _by_question(other.shares)
    leads = {q: a / of - second[q][0] / second[q][1] for q, (a, of) in first.items() if q in second}
    shares = tuple(share for share in one.shares + other.shares if share.question in leads)
    # A few questions agree by accident, so the interval supposes one more at either extreme.
    padded = mean_of([*leads.values(), -1, 1], [1] * (len(leads) + 2), (-1, 1))
    if not leads or padded is None:
        return Tally(None, ())
    lead, size = sum(leads.values()) / len(leads), len(leads)
    spanning = replace(padded, low=min(padded.low, lead), high=max(padded.high, lead))
    return Tally(replace(spanning, value=lead, of=size, groups=size), shares)


def shares_of(observations: Observations) -> tuple[Share, ...]:
    values: dict[tuple[str, str], list[float]] = defaultdict(list)
    for debate, value in observations:
        values[debate.id, debate.question].append(value)
    return tuple(Share(*key, sum(each), len(each)) for key, each in values.items())


def _by_question(shares: Iterable[Share]) -> dict[str, tuple[float, float]]:
    totals: dict[str, tuple[float, float]] = {}
    for share in shares:
        amount, of = totals.get(share.question, (0, 0))
        totals[share.question] = amount + share.amount, of + share.of
    return totals


def _columns(shares: Iterable[Share]) -> tuple[list[float], list[float]]:
    totals = _by_question(shares).values()
    return [amount for amount, _ in totals], [of for _, of in totals]
