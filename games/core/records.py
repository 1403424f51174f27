"""What the log's typed models have in common."""

import re
import reprlib
import unicodedata
from itertools import takewhile
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError
from pydantic_core import ErrorDetails

# PostgreSQL, XML and terminals each choke on some of these, and none is part of a sentence.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
# pydantic puts the member of a union that it tried into the place of a problem.
_TYPE_LABEL = re.compile(r"(literal|tuple)\[")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("", text)


def _clean(value: Any) -> Any:
    # Composed, since macOS may store an accent apart, and that must not make another game.
    return unicodedata.normalize("NFC", printable(value)) if isinstance(value, str) else value


Text = Annotated[str, BeforeValidator(_clean)]
Seat = Annotated[int, Field(ge=1)]


class Record(BaseModel):
    # Building a validator takes milliseconds, and a process uses few of them.
    model_config = ConfigDict(frozen=True, defer_build=True)


def omitted_if(default: Any, **constraints: Any) -> Any:
    """A field that is left out of the JSON while it has its default value."""
    return Field(default=default, exclude_if=lambda value: value == default, **constraints)


def first_problem(error: ValidationError) -> str:
    """One line that says where a document is wrong, such as `players[2].role: ...`."""
    problems = error.errors(include_url=False)
    first = problems[0]
    place = _place(first)
    message = first["msg"].removeprefix("Value error, ")
    # A field that takes one of several types has a problem for each.
    alike = list(takewhile(lambda problem: _place(problem) == place, problems))
    if all(problem["type"] == "literal_error" for problem in alike):
        words = ", ".join(problem["ctx"]["expected"] for problem in alike)
        words = words.replace(" or ", ", ").replace("'", "")
        verb = "is none of" if "," in words else "is not"
        message = f"{reprlib.repr(first['input'])} {verb} {words}"
    elif first["type"] == "union_tag_invalid":
        words = first["ctx"]["expected_tags"].replace("'", "")
        message = f"the type {reprlib.repr(first['ctx']['tag'])} is none of {words}"
    return printable(f"{place}: {message}" if place else message)[:400]


def _place(problem: ErrorDetails) -> str:
    steps = [step for step in problem["loc"] if not _TYPE_LABEL.match(str(step))]
    return "".join(f"[{s}]" if isinstance(s, int) else f".{s}" for s in steps).lstrip(".")
