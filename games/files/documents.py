"""Parses untrusted JSON within limits, and validates it."""

import json
import re
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from games.core.errors import LogError
from games.core.records import first_problem
from games.files import limits

Shape = TypeVar("Shape", bound=BaseModel)

ONE_GAME_A_FILE = "save each game in a file of its own, and import their folder or a zip"
_TOO_DEEP = f"the JSON is nested deeper than the limit of {limits.JSON_DEPTH} levels"
_CODE_FENCE = re.compile(r"\s*```\w*")


def unfenced(text: str) -> str:
    """Without the code fence that comes along from a chat or a manual. Lines keep their numbers."""
    fence = _CODE_FENCE.match(text)
    return fence[0].partition("`")[0] + text[fence.end() :].rstrip().rstrip("`") if fence else text


def parse_json(text: str) -> Any:
    if sum(map(text.count, ",[{")) > limits.JSON_VALUES:
        limit = f"{limits.JSON_VALUES:,} commas and opening brackets"
        raise LogError(
            f"the JSON has too many values: it is over the limit of {limit}", "too_large"
        )
    try:
        document = json.loads(text)
    except json.JSONDecodeError as error:
        raise LogError(
            f"line {error.lineno}, column {error.colno}: {_fault(error)}",
            "" if error.msg == "Extra data" else "damaged",
        ) from error
    except RecursionError as error:
        raise LogError(_TOO_DEEP, "too_large") from error
    except ValueError as error:
        raise LogError("the JSON holds a number with too many digits") from error
    _check_size(document)
    return document


def shaped(shape: type[Shape], document: Any, place: str = "") -> Shape:
    """The document as `shape`, or an error that says where it differs."""
    try:
        return shape.model_validate(document)
    except ValidationError as error:
        raise LogError(": ".join(filter(None, [place, first_problem(error)]))) from error


def _fault(error: json.JSONDecodeError) -> str:
    rest = error.doc[error.pos :].strip()
    if error.msg.startswith("Unterminated") or not rest:
        return "the JSON is cut off"
    if error.msg == "Extra data" and rest.startswith("{"):
        return f"a second JSON document begins: {ONE_GAME_A_FILE}"
    return f"the JSON is broken ({error.msg.removesuffix(' at')})"


def _check_size(document: Any) -> None:
    level = [document] if isinstance(document, dict | list) else []
    for _ in range(limits.JSON_DEPTH):
        if any(len(container) > limits.ITEMS for container in level):
            raise LogError(
                f"a JSON list or object is over the limit of {limits.ITEMS:,} items", "too_large"
            )
        level = [
            item
            for container in level
            for item in (container.values() if isinstance(container, dict) else container)
            if isinstance(item, (dict, list))
        ]
        if not level:
            return
    raise LogError(_TOO_DEEP, "too_large")
