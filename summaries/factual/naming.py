"""A name goes into a line last, for a mark, so that nothing in it is formatted or capitalised."""

import re
from collections.abc import Mapping

_MARK = re.compile("\0([0-9]+)\0")
_HAN, _LATIN = "[\u4e00-\u9fff]", "[A-Za-z0-9]"


def mark(seat: int) -> str:
    return f"\0{seat}\0"


def with_names(text: str, names: Mapping[int, str]) -> str:
    return _MARK.sub(lambda at: _spaced(names[int(at[1])], at), text[:1].upper() + text[1:])


def _spaced(name: str, at: re.Match[str]) -> str:
    """Chinese sets a space between its own characters and a Latin name."""
    before, after = at.string[: at.start()][-1:], at.string[at.end() :][:1]
    left = re.match(_HAN, before) and re.match("[A-Za-z]", name)
    clash = _LATIN if re.search(_HAN, name.split()[-1]) else f"{_HAN}|{_LATIN}"
    right = re.match(_LATIN, name[-1]) and re.match(clash, after)
    return f"{' ' if left else ''}{name}{' ' if right else ''}"
