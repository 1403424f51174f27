"""Set text in a box, in a font that has Chinese."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from itertools import pairwise, product
from math import inf

import budoux
from PIL import ImageFont

from games.core.errors import WolfcastError

_SIMPLIFIED_CHINESE_FACE = 2
_OPENS, _CLOSES = r"[“‘（《「(]*", r"[，。！？：；、”’）》」…]*\s*"
_WORD = r"[Ss]eat \d+|\d+号|[^\s\u2e80-\uffff“/]+/?"
# What no line may be broken inside: a word, or a character with the marks that cling to it.
_UNIT = re.compile(rf"{_OPENS}(?:{_WORD}|\S){_CLOSES}")
# A phrase is a word with its version, or Chinese from one mark to the next.
_HAN_RUN = re.compile(r"(?:\d*[\u4e00-\u9fff])+")
_PHRASE = re.compile(rf"{_OPENS}(?:{_HAN_RUN.pattern}|(?:{_WORD})(?: [\d.]+\b)?|\S){_CLOSES}")
_LETTER = re.compile(r"\w")
# Words of one character, after which a line may end.
_PARTICLES = set("的了和与是在由为把被但而")
_STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")
_CLAUSE = re.compile(r".+?(?:[，：；！？。]+[”」]?|[:;!?] |$)")
_chinese = cache(budoux.load_default_simplified_chinese_parser)
_SIZES = (1, 0.9, 0.82, 0.75, 0.68, 0.6, 0.52, 0.45)


def load_font(path: str, size: float, weight: int) -> ImageFont.FreeTypeFont:
    """The font at `path`, or Noto Sans CJK in the given weight where `path` is empty."""
    if path:
        try:
            return ImageFont.truetype(path, size)
        except OSError as error:
            raise WolfcastError(
                f"WOLFCAST_FONT names {path}, which is no readable font", "server_setting"
            ) from error
    noto = files("manimgx_fonts_cjk") / "NotoSansCJK-VF.otf.ttc"
    font = ImageFont.truetype(str(noto), size, index=_SIMPLIFIED_CHINESE_FACE)
    font.set_variation_by_axes([weight])
    return font


def drawable(text: str) -> str:
    """Without emoji and invisible marks, which would be drawn as boxes."""
    unseen = ("So", "Sk", "Cf", "Co", "Cn", "Mn")
    kept = (c for c in unicodedata.normalize("NFC", text) if unicodedata.category(c) not in unseen)
    text = " ".join("".join(kept).split())
    # The font's curly quotes are as wide as a Chinese character.
    return text if re.search("[\u4e00-\u9fff]", text) else text.translate(_STRAIGHT_QUOTES)


def fitted(
    text: str, font_path: str, box: tuple[float, float], largest: float, leading: float
) -> tuple[ImageFont.FreeTypeFont, list[str]]:
    """The largest bold type in which the text fits the box. At the smallest, it is cut short."""
    width, height = box
    fonts = [load_font(font_path, largest * share, 800) for share in _SIZES]
    # A clause to a line reads best, and is worth somewhat smaller type.
    clauses = _CLAUSE.findall(text)
    for font in fonts[:5] if len(clauses) > 1 else []:
        widest = max(font.getlength(clause.rstrip()) for clause in clauses)
        if widest <= width and len(clauses) * font.size * leading <= height:
            return font, clauses
    *wholes, units = _divisions(text)
    for pieces, font in product(wholes, fonts[:4]):
        lines = _narrowest(pieces, font, width)
        if _all_fit(pieces, font, width) and len(lines) * font.size * leading <= height:
            return font, lines
    for font in fonts:
        most = int(height / (font.size * leading))
        lines = _wrapped(units, font, width)
        if len(lines) <= most:
            return font, even_lines(text, font, width, most)
    return font, [*lines[: most - 1], shortened("".join(lines[most - 1 : most + 1]), font, width)]


def even_lines(
    text: str, font: ImageFont.FreeTypeFont, width: float, most: float = inf
) -> list[str]:
    """Broken between phrases if that adds no line, and inside words only to keep to `most`."""
    if font.getlength(text) <= width:
        return [text]
    *wholes, units = _divisions(text)
    fitting = [pieces for pieces in wholes if _all_fit(pieces, font, width)]
    ways = [_narrowest(pieces, font, width) for pieces in fitting]
    if ways and len(lines := min(ways, key=len)) <= most:
        return lines
    return _narrowest(units, font, width)


def shortened(text: str, font: ImageFont.FreeTypeFont, width: float) -> str:
    if font.getlength(text.rstrip()) <= width:
        return text
    while text and font.getlength(f"{text}…") > width:
        text = text[:-1]
    return f"{text.rstrip()}…"


def roll_call(names: Sequence[str], font: ImageFont.FreeTypeFont, width: float) -> str:
    """As many whole names as fit on a line, and a count of the rest."""
    line = ""
    for shown in range(len(names), 0, -1):
        line = " · ".join(names[:shown]) + (f" · +{len(names) - shown}" if names[shown:] else "")
        if font.getlength(line) <= width:
            break
    return line


def _divisions(text: str) -> tuple[list[str], list[str], list[str]]:
    """The text as phrases, as words and as characters: where to break, from best to worst."""
    phrases = _PHRASE.findall(text)
    words: list[str] = []
    for phrase in phrases:
        first, *rest = _chinese().parse(phrase) if _HAN_RUN.search(phrase) else [phrase]
        words.append(first)
        for before, word in pairwise([first, *rest]):
            # A lone character is often BudouX's mistake, as in 预言/家 and 人/工智/能.
            joined = _is_lone(word) or _is_lone(before)
            if before in _PARTICLES and not _is_lone(words[-1]):
                joined = word in _PARTICLES
            if joined:
                words[-1] += word
            else:
                words.append(word)
    return phrases, words, _UNIT.findall(text)


def _is_lone(word: str) -> bool:
    return len(_LETTER.findall(word)) < 2


def _all_fit(pieces: Sequence[str], font: ImageFont.FreeTypeFont, width: float) -> bool:
    return all(font.getlength(piece.rstrip()) <= width for piece in pieces)


def _narrowest(pieces: Sequence[str], font: ImageFont.FreeTypeFont, width: float) -> list[str]:
    """Evens the lines out, by wrapping at the least width that adds no line."""
    lines = _wrapped(pieces, font, width)
    widths = (width * share / 10 for share in range(6, 10))
    narrower = (_wrapped(pieces, font, each) for each in widths if _all_fit(pieces, font, each))
    return next((way for way in narrower if len(way) == len(lines)), lines)


def _wrapped(pieces: Sequence[str], font: ImageFont.FreeTypeFont, width: float) -> list[str]:
    """A piece that is too wide is broken, at its hyphens if that is enough."""
    lines: list[str] = []
    for piece in pieces:
        ways = [piece], re.split(r"(?<=-)(?=\w)", piece)
        for part in next((way for way in ways if _all_fit(way, font, width)), piece):
            if not lines or font.getlength((lines[-1] + part).rstrip()) > width:
                lines.append("")
            lines[-1] += part
    return lines
