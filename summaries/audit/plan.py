"""What is fixed before an audit's first call."""

import hashlib
import json
from collections.abc import Iterable
from itertools import product
from typing import Literal, NamedTuple

from games.core.records import Record
from games.models import Contestant
from summaries.audit.items import Extent, Item
from summaries.factcheck.checker import Checker, Remedies

Suite = Literal["work", "games"]


class Cell(NamedTuple):
    evidence: Extent
    norm: bool
    third_answer: bool

    @property
    def remedies(self) -> Remedies:
        return Remedies(self.norm, self.third_answer)


_EXTENTS: tuple[Extent, ...] = ("full", "excerpt")
CELLS = tuple(Cell(*levels) for levels in product(_EXTENTS, (False, True), (False, True)))


class Analysis(Record):
    confidence: float = 0.95
    resamples: int = 10_000
    seed: int = 26


class Plan(Record):
    items: tuple[Item, ...]
    analysis: Analysis = Analysis()

    def digest(self, contestants: Iterable[Contestant]) -> str:
        """A hash of the items, the analysis, the models and each prompt as it is worded today."""
        digest = hashlib.sha256(self.model_dump_json().encode())
        for contestant in contestants:
            digest.update(_encoded(contestant.model, contestant.parameters))
            for item, cell in product(self.items, CELLS):
                question = Checker(contestant, cell.remedies).question(item.case(cell.evidence))
                digest.update(_encoded(question.messages, question.schema))
        return digest.hexdigest()


def _encoded(*parts: object) -> bytes:
    return json.dumps(parts, sort_keys=True).encode()
