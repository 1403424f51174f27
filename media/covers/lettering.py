"""Set text in a box, in a font that has Chinese."""

import re
import unicodedata
from collections.abc import Sequence
from importlib.resources import files

from PIL import ImageFont

from games.core.errors import WolfcastError
from games.werewolf.vocabulary import ROLE_NAMES

_SIMPLIFIED_CHINESE_FACE = 2
_OPENS, _CLOSES = r"[“‘（《「(]*", r"[，。！？：；、”’）》」…]*\s*"
_WORD = r"[Ss]eat \d+|\d+号|[^\s\u2e80-\uffff“/]+/?"
# What no line may be broken inside: a word, or a character with the marks that cling to it.
_UNIT = re.compile(rf"{_OPENS}(?:{_WORD}|\S){_CLOSES}")
# Chinese does not show where its words end, so a run of it is kept whole up to one that we know.
_KNOWN = "|".join([*ROLE_NAMES["zh"].values(), "好人", "机器人"])
_RUN = rf"\d*[\u4e00-\u9fff](?:(?!{_KNOWN})\d*[\u4e00-\u9fff])*"
_PHRASE = re.compile(rf"{_OPENS}(?:{_RUN}|(?:{_WORD})(?: [\d.]+\b)?|\S){_CLOSES}")
_STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")
_CLAUSE = re.compile(r".+?(?:[，：；！？。]+[”」]?|[:;!?] |$)")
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
    for font in fonts[:4]:
        lines = _wrapped(text, font, width, _PHRASE)
        if lines and len(lines) * font.size * leading <= height:
            return font, _narrowest(text, font, width, _PHRASE)
    for font in fonts:
        most = int(height / (font.size * leading))
        lines = _wrapped(text, font, width, _UNIT)
        if len(lines) <= most:
            return font, even_lines(text, font, width)
    return font, [*lines[: most - 1], shortened("".join(lines[most - 1 : most + 1]), font, width)]


def even_lines(text: str, font: ImageFont.FreeTypeFont, width: float) -> list[str]:
    """As few lines as the width allows, broken between phrases where that adds none."""
    if font.getlength(text) <= width:
        return [text]
    phrases, units = (_narrowest(text, font, width, unit) for unit in (_PHRASE, _UNIT))
    return phrases if len(phrases) == len(units) else units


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


def _narrowest(
    text: str, font: ImageFont.FreeTypeFont, width: float, units: re.Pattern[str]
) -> list[str]:
    """The narrowest setting that takes no more lines has the most even ones."""
    lines = _wrapped(text, font, width, units)
    narrower = (_wrapped(text, font, width * share / 10, units) for share in range(6, 10))
    return next((way for way in narrower if len(way) == len(lines)), lines)


def _wrapped(
    text: str, font: ImageFont.FreeTypeFont, width: float, units: re.Pattern[str]
) -> list[str]:
    """No lines at all if a phrase is too wide. A word that is too wide is broken."""
    lines: list[str] = []
    for unit in units.findall(text):
        too_wide = font.getlength(unit.rstrip()) > width
        if too_wide and units is _PHRASE:
            return []
        for piece in unit if too_wide else [unit]:
            if not lines or font.getlength((lines[-1] + piece).rstrip()) > width:
                lines.append("")
            lines[-1] += piece
    return lines
