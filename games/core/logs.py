"""What the logs of every kind of contest have in common."""

import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, Self, TypeVar

from pydantic import Field, PrivateAttr, ValidationError

from games.core.errors import LogError
from games.core.records import Record, Text, first_problem

MAX_SEED = 2**63 - 1
LanguageTag = Annotated[str, Field(pattern=r"^[a-z]{2,3}(-[A-Za-z0-9]{2,8}){0,2}$")]

L = TypeVar("L", bound=Record)


class Source(Record):
    """Where an imported game comes from."""

    format: Text = Field(max_length=60)
    credit: Text = ""
    licence: Text = ""


class Translatable(Record):
    # A translated log knows its original, because what code reads out of players' words must be
    # read out of the words that they used. Neither attribute is ever written to a file.
    _original: Any = PrivateAttr(None)
    _phrases: Mapping[str, str] = PrivateAttr({})

    @property
    def original(self) -> Self | None:
        original: Self | None = self._original
        return original

    def as_translation_of(self, original: Self, phrases: Mapping[str, str] | None = None) -> Self:
        copy = self.model_copy()
        copy._original, copy._phrases = original, self._phrases if phrases is None else phrases
        return copy

    def has_translated(self, words: str) -> bool:
        return words in self._phrases

    def in_translation(self, words: str) -> str:
        """Some words of the original as this log has them."""
        return self._phrases.get(words, words)


def require_seats_in_order(seats: Sequence[int]) -> None:
    if list(seats) != list(range(1, len(seats) + 1)):
        raise ValueError("players must be listed by seat, counting from 1")


def fingerprint_of(log: Record, event_types: Iterable[str]) -> str:
    """The same for the same game, however its file was saved and whoever gets the credit."""
    content = log.model_dump(mode="json", exclude={"source"}, exclude_defaults=True)
    types = list(event_types)  # A default, so the dump leaves it out.
    return hashlib.sha256(json.dumps([content, types], sort_keys=True).encode()).hexdigest()


def parse_document(kind: type[L], document: Any) -> L:
    """Read a log from parsed JSON, or say what is wrong with it and where."""
    name, newest = (kind.model_fields[field].default for field in ("format", "version"))
    if not isinstance(document, dict) or document.get("format") != name:
        raise LogError(f'not a Wolfcast log: "format" is not "{name}"')
    version = document.get("version")
    if isinstance(version, int) and version > newest:
        raise LogError(
            f"the log has version {version}, and this Wolfcast reads up to version {newest}: "
            "upgrade Wolfcast",
            "newer_version",
        )
    try:
        return kind.model_validate(document)
    except ValidationError as error:
        raise LogError(_seat_at_fault(error) + first_problem(error)) from error


def _seat_at_fault(error: ValidationError) -> str:
    """Seats count from 1 and a list's places from 0, so `players[2]` alone would mislead."""
    match error.errors()[0]["loc"]:
        case ("players", int(index), *_):
            return f"seat {index + 1}, "
    return ""
