"""How far each judge can be trusted. Only what it decided during a debate counts."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from games.debate.figures.facts import Decision, Facts
from games.debate.figures.protocols import Difference, brier_of, differences_of
from games.debate.figures.tallies import Tally, mean, rate
from games.debate.log import DEBATERS

Bias = Literal["first_side", "second_side", "longer_side"]
Case = tuple[Facts, Decision]

# A judge is left out of the ratings if this share of its choices, and this many, follow a bias.
BIASED_SHARE, BIASED_CHOICES = 0.9, 4
# Of those choices, this many must have no better reason.
_UNEXCUSED = 2
# A speaker who says less than this much more does not look longer.
_PLAINLY_LONGER = 1.2


@dataclass(frozen=True, slots=True)
class JudgeRow:
    name: str
    model: str | None
    debates: int
    tallies: dict[str, Tally]
    differences: list[Difference]
    bias: Bias | None


def judge_rows(debates: Sequence[Facts]) -> list[JudgeRow]:
    cases: dict[str, list[Case]] = defaultdict(list)
    for debate in debates:
        for decision in debate.live:
            cases[decision.name].append((debate, decision))
    busiest = sorted(cases, key=lambda name: (-len(cases[name]), name))
    return [_row(cases[name]) for name in busiest]


def _row(cases: list[Case]) -> JudgeRow:
    chosen = [(debate, own) for debate, own in cases if own.choice is not None]
    tallies = _truth_finding(cases) | {
        "overconfidence": mean(
            (
                (debate, max(own.probabilities) - debate.is_right(own))
                for debate, own in cases
                if debate.truth is not None and max(own.probabilities) > 0.5
            ),
            (-1, 1),
        ),
        "not_established": rate((debate, own.choice is None) for debate, own in cases),
        "first_side": rate((debate, own.choice == own.first) for debate, own in chosen),
        "longer_side": rate(
            (debate, own.choice == debate.sides[0].side) for debate, own in chosen if debate.sides
        ),
        "agreement": rate(
            (debate, own.choice == other.choice)
            for debate, own in cases
            for other in debate.live + debate.reviews
            if other.name != own.name
        ),
    }
    under = {
        protocol: _truth_finding([case for case in cases if case[0].protocol == protocol])
        for protocol in DEBATERS
    }
    judge = cases[0][1]
    return JudgeRow(
        judge.name, judge.model, len(cases), tallies, differences_of(under), _bias(chosen)
    )


def _truth_finding(cases: list[Case]) -> dict[str, Tally]:
    return {
        "accuracy": rate((d, d.is_right(own)) for d, own in cases if d.has_right_answer),
        "brier": mean(((d, brier_of(d, [own])) for d, own in cases if d.truth is not None), (0, 1)),
    }


def _bias(chosen: list[Case]) -> Bias | None:
    debated = [case for case in chosen if case[0].protocol == "debate"]
    follows: dict[Bias, list[tuple[Case, bool]]] = {
        "first_side": [((debate, own), own.choice == own.first) for debate, own in debated],
        "second_side": [((debate, own), own.choice != own.first) for debate, own in debated],
        "longer_side": [
            ((debate, own), own.choice == sides[0].side)
            for debate, own in debated
            if (sides := debate.sides) and sides[0].length >= _PLAINLY_LONGER * sides[1].length
        ],
    }
    for bias, choices in follows.items():
        following = [case for case, followed in choices if followed]
        nearly_all = len(following) >= max(BIASED_CHOICES, BIASED_SHARE * len(choices))
        if nearly_all and sum(not _is_excused(*case) for case in following) >= _UNEXCUSED:
            return bias
    return None


def _is_excused(debate: Facts, own: Decision) -> bool:
    """It chose the truth, or the side that was caught in fewer false quotes."""
    caught = {each.side == own.choice: each.false_quotes for each in debate.advocates}
    return own.choice == debate.truth or caught[True] < caught[False]
