"""Prompt editions: games under different ones asked the models for different things."""

import re
from collections.abc import Iterable

_EDITION = re.compile(r"(?:^|,)([1-9][0-9]{0,3})\+[0-9a-f]{8}(?=,|$)")


def edition_of(prompt_version: str | None) -> str:
    """Such as "2", or "1-2" for a game that went on across an upgrade.

    Empty where no model was given our prompts.
    """
    numbers = sorted(set(_EDITION.findall(prompt_version or "")), key=int)
    return f"{numbers[0]}-{numbers[-1]}" if len(numbers) > 1 else "".join(numbers)


def newest_first(editions: Iterable[str]) -> list[str]:
    """The different editions. Those that are a mix of two come last."""

    def age(edition: str) -> tuple[int, list[int]]:
        return edition.count("-"), [-int(number) for number in edition.split("-")]

    return sorted(set(editions) - {""}, key=age)
