"""What the log's typed models have in common."""

import re
import unicodedata
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

# PostgreSQL, XML and terminals each choke on some of these, and none is part of a sentence.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("", text)


def _clean(value: Any) -> Any:
    # Composed, since macOS may store an accent apart, and that must not make another game.
    return unicodedata.normalize("NFC", printable(value)) if isinstance(value, str) else value


Text = Annotated[str, BeforeValidator(_clean)]
Seat = Annotated[int, Field(ge=1)]


class Record(BaseModel):
    model_config = ConfigDict(frozen=True)


def omitted_if(default: Any, **constraints: Any) -> Any:
    """A field that is left out of the JSON while it has its default value."""
    return Field(default=default, exclude_if=lambda value: value == default, **constraints)


def first_problem(error: ValidationError) -> str:
    """One line that says where a document is wrong, such as `players[2].role: ...`."""
    problem = error.errors(include_url=False)[0]
    place = "".join(f"[{p}]" if isinstance(p, int) else f".{p}" for p in problem["loc"])
    message = problem["msg"].removeprefix("Value error, ")
    return printable(f"{place.lstrip('.')}: {message}" if place else message)[:400]
