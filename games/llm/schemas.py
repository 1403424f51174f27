"""Pieces of JSON Schema in the subset that strict providers share."""

from collections.abc import Iterable
from typing import Any


def strict_object(**properties: Any) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def one_of(values: Iterable[object]) -> dict[str, Any]:
    """Always strings: Gemini has no enum of numbers, and providers differ on null."""
    return {"type": "string", "enum": [str(value) for value in values]}
