"""An audit's verdicts as plain rows, whether they come from a run or from a file."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from typing import Literal, NamedTuple

from summaries.audit.plan import Cell

Said = Literal["works", "broken", "not_established", ""]


class Answer(NamedTuple):
    model: str
    item: str
    domain: str
    cell: Cell
    works: bool
    # Empty where the model gave none.
    verdict: Said


def blinded(answers: Sequence[Answer]) -> list[Answer]:
    """The models renamed and reordered, in an order that their names do not give away."""
    by_model = defaultdict(list)
    for answer in answers:
        by_model[answer.model].append(answer)
    groups = sorted(
        by_model.values(), key=lambda own: hashlib.sha256(repr(sorted(own)).encode()).digest()
    )
    return [
        answer._replace(model=f"Model {number}")
        for number, own in enumerate(groups, 1)
        for answer in own
    ]
