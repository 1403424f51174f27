from typing import Any

from games.core.languages import Language
from games.llm.messages import UnusableReply
from games.llm.repair import objects_in
from summaries.evidence import plain_words


def object_with(field: str, reply: str, language: Language) -> dict[str, Any]:
    """The reply's last object that holds a list of this name."""
    for found in reversed(objects_in(reply)):
        if isinstance(found.get(field), list):
            return found
    raise UnusableReply(plain_words("fault.no_list", language, field=field))


def entries(document: dict[str, Any], field: str) -> list[dict[str, Any]]:
    listed = document.get(field)
    return (
        [entry for entry in listed if isinstance(entry, dict)] if isinstance(listed, list) else []
    )


def whole_number(value: object) -> int | None:
    """Models write 12, "12", "#12" and "[12]"."""
    digits = str(value).strip(" #[]")
    return int(digits) if digits.isdecimal() and len(digits) < 10 else None
