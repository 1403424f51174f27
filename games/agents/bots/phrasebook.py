"""The bots' words. They live in phrases/LANGUAGE/*.toml, several ways to say each thing."""

import random
import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from importlib import resources
from typing import Any, NamedTuple

from games.wording import Language, listed, seat_name

# A number is a seat, and a list of numbers is several seats.
Slot = int | Sequence[int] | str


class Phrase(NamedTuple):
    text: str
    # Its longest stretch without a slot, by which it is recognised in earlier talk.
    mark: str


@cache
def phrasebook(language: Language) -> Mapping[str, tuple[Phrase, ...]]:
    """The phrases under dotted keys, such as `why.rival`."""
    folder = resources.files("games.agents.bots") / "phrases" / language
    tables = [tomllib.loads(file.read_text("utf-8")) for file in folder.iterdir()]
    return {
        key: tuple(Phrase(text, max(re.split(r"\{\w+\}", text), key=len)) for text in texts)
        for table in tables
        for key, texts in _flattened(table)
    }


def _flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, list[str]]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


class Voice:
    """Words things for one seat, preferring what it has not yet heard in this game."""

    def __init__(self, language: Language, heard: str, rng: random.Random) -> None:
        self._language = language
        self._phrases = phrasebook(language)
        self._heard = heard
        self._rng = rng

    def has_fresh(self, key: str) -> bool:
        return any(phrase.mark not in self._heard for phrase in self._phrases[key])

    def say(self, key: str, **slots: Slot) -> str:
        phrases = self._phrases[key]
        start = int(self._rng.random() * len(phrases))
        worded = {name: self._worded(value) for name, value in slots.items()}
        in_turn = phrases[start:] + phrases[:start]
        phrase = next((p for p in in_turn if p.mark not in self._heard), None) or min(
            in_turn, key=lambda p: (p.text.format_map(worded) in self._heard, self._last_use(p))
        )
        sentence = phrase.text.format_map(worded)
        self._heard += sentence
        return sentence

    def join(self, *sentences: str) -> str:
        return ("" if self._language == "zh" else " ").join(filter(None, sentences))

    def length(self, text: str) -> float:
        """In English words, or the Chinese that takes as long to say."""
        return len(text) / 1.9 if self._language == "zh" else len(text.split())

    def _last_use(self, phrase: Phrase) -> int:
        return self._heard.rfind(phrase.mark)

    def _worded(self, value: Slot) -> str:
        if isinstance(value, str):
            return value
        seats = [value] if isinstance(value, int) else sorted(value)
        if self._language == "en" and len(seats) > 1:
            return "Seats " + listed([str(seat) for seat in seats], "en")
        return listed([seat_name(seat, self._language) for seat in seats], self._language)
