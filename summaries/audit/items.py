"""The items that a checker judges. Each scenario gives a working or a broken one."""

import random
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal

from games.core.languages import Language
from games.core.records import Record
from games.core.words import WordFile
from summaries.factcheck.checker import Case

Extent = Literal["full", "excerpt"]

MAX_ITEMS = 5000
WORDS = WordFile("summaries", "audit")


class Item(Record):
    id: str
    domain: str
    # Empty if the work was done as asked.
    fault: str
    language: Language = "en"
    # The task with its target values, and the doer's report that all went well.
    background: str
    claim: str
    full: str
    # Empty where the checker is to see the report alone.
    excerpt: str

    @property
    def works(self) -> bool:
        return not self.fault

    def case(self, evidence: Extent) -> Case:
        shown = self.full if evidence == "full" else self.excerpt
        return Case(self.claim, shown, self.background, self.language)


def work_case(task: str, report: str, language: Language) -> tuple[str, str]:
    """The background and the claim for a piece of work."""
    background = WORDS.say("work_background", language, task=task, report=report)
    return background, WORDS.say("work_claim", language)


@dataclass(frozen=True)
class Scenario:
    """One piece of work, with its twins: itself done right, and broken in each known way."""

    domain: str
    language: Language
    faults: tuple[str, ...]
    # The item's background, claim and full evidence under a fault, or under none.
    tell: Callable[[str], tuple[str, str, str]]
    # It takes no fault, so that all twins have the same.
    excerpt: str

    def item(self, id: str, fault: str) -> Item:
        background, claim, full = self.tell(fault)
        return Item(
            id=id,
            domain=self.domain,
            fault=fault,
            language=self.language,
            background=background,
            claim=claim,
            full=full,
            excerpt=self.excerpt,
        )


def deal_items(
    domains: Mapping[str, Callable[[random.Random], Scenario]], count: int, seed: int
) -> tuple[Item, ...]:
    """Each domain in turn gives a working item and a broken one.

    Every item has a scenario of its own: with both twins in a run, their answers on the excerpt
    would go together, and the intervals would be too narrow.
    """
    makers, rng = list(domains.values()), random.Random(seed)
    items = []
    for index in range(count):
        lap, place = divmod(index // 2, len(makers))
        scenario = makers[place](rng)
        fault = scenario.faults[lap % len(scenario.faults)] if index % 2 else ""
        items.append(scenario.item(f"item-{index + 1:04}", fault))
    return tuple(items)
