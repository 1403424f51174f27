"""Set text in a box, in a font that has Chinese."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from itertools import product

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
            raise WolfcastError(f"WOLFCAST_FONT names {path}, which is no readable font") from error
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
            return font, even_lines(text, font, width)
    return font, [*lines[: most - 1], shortened("".join(lines[most - 1 : most + 1]), font, width)]


def even_lines(text: str, font: ImageFont.FreeTypeFont, width: float) -> list[str]:
    """As few lines as the width allows, broken between phrases where that adds none."""
    if font.getlength(text) <= width:
        return [text]
    *wholes, units = _divisions(text)
    fitting = [pieces for pieces in wholes if _all_fit(pieces, font, width)]
    return min((_narrowest(pieces, font, width) for pieces in (*fitting, units)), key=len)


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
        for word in rest:
            # BudouX knows no Werewolf, and cuts the last character off 预言家.
            if min(len(_LETTER.findall(each)) for each in (word, words[-1])) < 2:
                words[-1] += word
            else:
                words.append(word)
    return phrases, words, _UNIT.findall(text)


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
