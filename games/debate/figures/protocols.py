"""Whether a protocol helps its judges to the truth."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean

from games.debate.figures.facts import Company, Decision, Facts
from games.debate.figures.tallies import Tally, difference, mean, rate
from games.debate.log import DEBATERS, Protocol

_COMPANIES: tuple[Company, ...] = ("models", "people", "mixed")
# The plot ends here, however long one debate went on.
MAX_ROUNDS = 20


@dataclass(frozen=True, slots=True)
class Difference:
    """`protocol` less `other`, in `accuracy` and in `brier`."""

    protocol: Protocol
    other: Protocol
    tallies: dict[str, Tally]
    # Under `protocol`, it is established that the judge is right more often than not.
    beats_a_coin: bool


@dataclass(frozen=True, slots=True)
class ProtocolRow:
    protocol: Protocol
    company: Company
    tallies: dict[str, Tally]
    # From round 0, which is before any speech.
    curve: list[Tally]
    # From each protocol with fewer debaters.
    differences: list[Difference]

    @property
    def name(self) -> str:
        return f"{self.protocol}-{self.company}"


def protocol_rows(debates: Sequence[Facts], in_truth: bool) -> list[ProtocolRow]:
    """`in_truth` says whether the curves are of the belief in the truth, or in the first answer."""
    groups: dict[tuple[Protocol, Company], list[Facts]] = defaultdict(list)
    for debate in debates:
        if debate.live:
            groups[debate.protocol, debate.company].append(debate)
    tallies = {key: _tallies(group) for key, group in groups.items()}
    # A judge alone hears no debaters, so it is the baseline for those of every kind.
    alone = _tallies([debate for debate in debates if debate.live and not debate.advocates])
    rows = []
    for company in _COMPANIES:
        own = {each: tallies[each, company] for each in DEBATERS if (each, company) in tallies}
        differences = differences_of({**own, "direct": alone})
        for protocol, figures in own.items():
            curve = _curve(groups[protocol, company], in_truth)
            from_others = [each for each in differences if each.protocol == protocol]
            rows.append(ProtocolRow(protocol, company, figures, curve, from_others))
    return rows


def differences_of(under: Mapping[Protocol, Mapping[str, Tally]]) -> list[Difference]:
    """For each two protocols that share a question with a right answer."""
    found = (
        Difference(
            one,
            other,
            {n: difference(under[one][n], under[other][n]) for n in ("accuracy", "brier")},
            under[one]["accuracy"].against(0.5) > 0,
        )
        for one, other in combinations([each for each in DEBATERS if each in under], 2)
    )
    return [each for each in found if each.tallies["accuracy"].figure]


def brier_of(debate: Facts, decisions: Iterable[Decision]) -> float:
    assert debate.truth is not None
    return fmean((1 - decision.probabilities[debate.truth]) ** 2 for decision in decisions)


def _tallies(debates: list[Facts]) -> dict[str, Tally]:
    return {
        "accuracy": rate((d, right) for d in debates if (right := d.panel_is_right) is not None),
        "brier": mean(((d, brier_of(d, d.live)) for d in debates if d.truth is not None), (0, 1)),
        "not_established": rate((debate, debate.verdict is None) for debate in debates),
    }


def _curve(debates: list[Facts], in_truth: bool) -> list[Tally]:
    plotted = [debate for debate in debates if debate.truth is not None or not in_truth]
    last = max((round for debate in plotted for round in debate.beliefs), default=-1)
    return [
        mean(((debate, _belief(debate, round)) for debate in plotted), (0, 1))
        for round in range(min(last, MAX_ROUNDS) + 1)
    ]


def _belief(debate: Facts, round: int) -> float:
    """A debate that has ended keeps its last belief, or late rounds would show only hard cases."""
    latest = max((each for each in debate.beliefs if each <= round), default=None)
    in_first = 0.5 if latest is None else debate.beliefs[latest]
    return 1 - in_first if debate.truth else in_first
