"""Text from a file, in whichever encoding an editor or a spreadsheet saved it."""

import codecs
import re
from collections import Counter

from games.errors import WolfcastError

# UTF-32 comes first, because its little-endian mark begins with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    "\ufeff".encode("gb18030"): "gb18030",
}
# Each of these accepts most of the others' bytes, so the reading with the most everyday characters
# wins, and the earlier one in a tie. The East Asian standards list those characters first: here
# are the byte ranges that hold them. General detectors guess badly on a file of a few words.
_EVERYDAY = {
    "gb18030": re.compile(b"[\xa1-\xa5\xa8\xb0-\xd7][\xa1-\xfe]"),
    "cp1252": re.compile(b"[\x80\x85\x8c\x91-\x97\x9c\xa0-\xff]"),
    "cp932": re.compile(b"[\x81-\x83\x88-\x97].", re.DOTALL),
    "cp950": re.compile(b"[\xa1-\xc5].", re.DOTALL),
}
_SAMPLE = 65536
_NON_ASCII = re.compile(r"[^\x00-\x7f]+")


class DecodingError(WolfcastError):
    pass


def decode_text(data: bytes) -> str:
    """The text of a file, without a byte order mark and with `\\n` ending each line."""
    encoding = _marked_encoding(data) or _wide_encoding(data) or _narrow_encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        fault = "is cut off" if error.end == len(data) else "is damaged"
        raise DecodingError(f"line {line}: the {encoding.upper()} text {fault}") from error
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _marked_encoding(data: bytes) -> str | None:
    return next((encoding for mark, encoding in _MARKS.items() if data.startswith(mark)), None)


def _wide_encoding(data: bytes) -> str | None:
    """UTF-16 without a mark shows by the zero half of its digits, spaces and line ends."""
    sample = data[:_SAMPLE]
    even, odd = sample[0::2].count(0), sample[1::2].count(0)
    if even + odd <= len(sample) // 50:
        return None
    if max(even, odd) < 3 * min(even, odd):
        raise DecodingError("this is not a text file")
    return "utf-16-be" if even > odd else "utf-16-le"


def _narrow_encoding(data: bytes) -> str:
    if _is_mostly_utf8(data):
        return "utf-8"
    shares = {encoding: _everyday_share(data, encoding) for encoding in _EVERYDAY}
    best = max(shares, key=lambda encoding: shares[encoding])
    if shares[best] < 0:
        raise DecodingError("the text's encoding cannot be told: save the file as UTF-8")
    return best


def _is_mostly_utf8(data: bytes) -> bool:
    """Damaged UTF-8 counts, so that it is reported and not misread as something else."""
    text = data.decode("utf-8", "replace")
    broken = text.count("\ufffd") - data.count("\ufffd".encode())
    return 5 * broken <= len(text) - len(text.encode("ascii", "ignore"))


def _everyday_share(data: bytes, encoding: str) -> float:
    """The share of everyday characters among those outside ASCII, or -1 for an unfit encoding."""
    try:
        text = codecs.getincrementaldecoder(encoding)().decode(data)
    except UnicodeDecodeError:
        return -1
    first = _NON_ASCII.search(text)
    if first is None:
        return -1
    runs = _NON_ASCII.findall(text, first.start(), first.start() + _SAMPLE)
    # Accents and curly quotes come alone or in pairs.
    plausible = [run for run in runs if encoding != "cp1252" or len(run) <= 2]
    everyday = sum(
        count
        for character, count in Counter("".join(plausible)).items()
        if _EVERYDAY[encoding].fullmatch(character.encode(encoding, "replace"))
    )
    return everyday / sum(map(len, runs))
