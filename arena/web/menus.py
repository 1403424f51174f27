from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self


@dataclass(frozen=True, slots=True)
class Menu:
    """One filter of a list, as `site/filter_menus.html` shows it."""

    name: str
    label: str
    chosen: str
    choices: list[tuple[str, str]]
    # What choosing nothing means, where that is not "any".
    unchosen: str = ""

    @classmethod
    def of(cls, name: str, label: str, chosen: str, choices: Iterable[tuple[str, str]]) -> Self:
        labels = dict(choices)
        if chosen:
            # A filter from an old link stays in sight, or its empty result would be a riddle.
            labels.setdefault(chosen, chosen)
        return cls(name, label, chosen, list(labels.items()))
