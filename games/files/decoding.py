"""Text from a file, in whichever encoding an editor or a spreadsheet saved it."""

from collections.abc import Callable

from games.core.errors import WolfcastError

Note = Callable[[str], None]

_UTF8 = ("ascii", "utf_8")
# What Windows saves where our users live. With fewer to choose from, fewer guesses go wrong.
_ENCODINGS = [
    *_UTF8,
    *("utf_16", "utf_16_le", "utf_16_be", "utf_32"),
    *("gb18030", "big5", "cp950", "cp932", "cp949", "cp1252"),
]


class DecodingError(WolfcastError):
    code = "encoding"


def unheard(message: str) -> None:
    """The `Note` of a caller that has nobody to tell."""


def decode_text(data: bytes, name: str, note: Note) -> str:
    """The text, with `\\n` ending each line. `note` hears of any encoding but UTF-8."""
    from charset_normalizer import from_bytes  # Most commands read no file.

    # Logs are odder than prose, and mostly ASCII: so it samples more, and puts up with more.
    readings = from_bytes(
        data, steps=32, threshold=1.1, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    )
    # They come best first, but it marks UTF-8 down for a name that mixes scripts, like Claude杯.
    match = min(readings, key=lambda reading: reading.encoding not in _UTF8, default=None)
    if match is None:
        raise DecodingError("the encoding cannot be told: the file is cut off, damaged or no text")
    if match.encoding not in _UTF8:
        cure = "if that is wrong, save it as UTF-8 with a byte order mark"
        note(f"{name}: read as {match.encoding.upper().replace('_', '-')}; {cure}")
    return str(match).replace("\r\n", "\n").replace("\r", "\n")
