"""The fields of a reply, however a model spells their names and writes their numbers."""

import re
import unicodedata
from typing import Any

from games.llm.mending import agreed


def plain(value: object) -> str:
    """Without letter case, full-width forms, spaces, and the punctuation around a word."""
    text = unicodedata.normalize("NFKC", str(value)).casefold()
    if text.isalnum():  # Most of a reply's hundred names and values are.
        return text
    return re.sub(r"[\s_\ufeff]+|(?<=[a-z])-", "", text).strip("\"'“”‘’`*.。!()[]【】")


def fields_of(value: Any) -> dict[str, Any]:
    """An object's members by their plain names: `sees_me_as` and `SeesMeAs` are `seesmeas`."""
    members = value.items() if isinstance(value, dict) else ()
    return agreed((plain(name), part) for name, part in members)


def probability_in(value: Any) -> float | None:
    text = str(value).strip().replace("％", "%")
    try:
        number = float(text.removesuffix("%"))
    except ValueError:
        return None
    # 80 can only be a percentage; 8 may as well be out of ten.
    if text.endswith("%") or number > 10:
        number /= 100
    return number if 0 <= number <= 1 else None
