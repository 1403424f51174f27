"""The bots' words, kept in games/words/LANGUAGE/bots/: several ways to say each thing."""

import random
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from games.core.languages import TRAITS, Language
from games.core.words import WordFile
from games.werewolf.vocabulary import seat_names

# A number is a seat, and a list of numbers is several seats.
Slot = int | Sequence[int] | str


class Phrase(NamedTuple):
    text: str
    # Its longest stretch without a slot, by which it is recognised in earlier talk.
    mark: str


@cache
def phrasebook(language: Language) -> Mapping[str, tuple[Phrase, ...]]:
    """The phrases under dotted keys, such as `why.rival`."""
    names = ("pack", "table", "tempers", "thoughts")
    tables = [WordFile("games", f"bots/{name}").table(language) for name in names]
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
        return TRAITS[self._language].space.join(filter(None, sentences))

    def length(self, text: str) -> float:
        """In English words, or what takes as long to say."""
        letters = TRAITS[self._language].letters_a_word
        return len(text) / letters if letters else len(text.split())

    def _last_use(self, phrase: Phrase) -> int:
        return self._heard.rfind(phrase.mark)

    def _worded(self, value: Slot) -> str:
        if isinstance(value, str):
            return value
        return seat_names([value] if isinstance(value, int) else sorted(value), self._language)
