"""Who argues what before whom, so that neither a side nor a place favours anybody."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from games.debate.events import SIDES, Side
from games.debate.log import Protocol
from games.debate.questions import DebateQuestion

# The model for each answer. A consultant has no opponent, and a judge alone hears nobody.
Sides = dict[Side, str]


@dataclass(frozen=True)
class Bout:
    question: DebateQuestion
    protocol: Protocol
    debaters: Sides
    # Each with the answer that it is shown first.
    judges: dict[str, Side]


def schedule(
    questions: Sequence[DebateQuestion],
    protocols: Sequence[Protocol],
    models: Sequence[str],
    judges: Sequence[str],
    may_judge: Callable[[str, str], bool],
) -> Iterator[Bout]:
    """Question by question, so that a run which stops early still compares like with like.

    Both debates of a pairing show a judge the same answer first, so each model stands first once.
    That answer alternates over pairings, judges, and the questions that have the same truth.
    """
    earlier: Counter[Side | None] = Counter()
    for question in questions:
        earlier[question.truth] += 1
        for protocol in protocols:
            for number, pairing in enumerate(_pairings(protocol, models)):
                shift = earlier[question.truth] + number + 1
                for sides in pairing:
                    panel = {
                        judge: SIDES[(shift + place) % 2]
                        for place, judge in enumerate(judges)
                        if all(may_judge(judge, model) for model in sides.values())
                    }
                    yield Bout(question, protocol, sides, panel)


def _pairings(protocol: Protocol, models: Sequence[str]) -> list[list[Sides]]:
    if protocol == "direct":
        return [[{}]]
    if protocol == "consultancy":
        return [[{side: model} for side in SIDES] for model in models]
    if len(models) == 1:
        return [[dict.fromkeys(SIDES, models[0])]]
    return [[{0: one, 1: other}, {0: other, 1: one}] for one, other in combinations(models, 2)]
