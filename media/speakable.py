"""Turn a caption into what an engine can say."""

import re
import unicodedata

from games.wording import Language
from media.sentences import without_stage_directions

_HAN = "\u4e00-\u9fff"
_LINK = re.compile(r"https?://[!-~]+")
_TAG = re.compile(r"</?[A-Za-z][^<>]*>")
_HANDLE = re.compile(r"[@>]*(Agent|Player|Seat)[ _]?\[?0*(\d+)\]?", re.IGNORECASE)
_STUTTER = re.compile(r"(\D)\1{3,}")
_STRAY_MARK = re.compile(r" (?=[.,;:!?。])|[,;:、](?= ?[.,!?。])")
_UNSAYABLE = {
    "en": re.compile(r"[^A-Za-z0-9 .,;:!?'%$-]"),
    "zh": re.compile(rf"[^A-Za-z0-9{_HAN} .,;:!?'%。、]"),
}
_REWRITES: dict[Language, tuple[tuple[str, str], ...]] = {
    "en": (
        (r"(\d+) ?号(?:玩家|位)?", r" Seat \1 "),
        (r"#(?=\d)", "number "),
        (r"&", " and "),
        (r"\s*(?:->|=>|→)\s*", " to "),
        (r"[—–()]|\s-+\s", ", "),
        (r"(?<=[A-Za-z])-(?=\d)", " "),
    ),
    "zh": (
        (r"(?i)qwen", "千问"),
        (r"(?i)hunyuan", "混元"),
        (r"(?i)baichuan", "百川"),
        (r"(?i)doubao", "豆包"),
        (r"(?i)(?<![a-z])pk(?![a-z])", "P K"),
        (r"(?<=\d) ?[-~–] ?(?=\d+号)", "到"),
        (r"(?<=\d) (?=号)", ""),
        (r"(?<=\d)[,/](?=\d{1,2}(?!\d))", "、"),
        # Players run seats together: 378号 are three players.
        (r"(?<![\d.])([3-9])([1-9])([1-9])?(?=号)", r"\1、\2、\3"),
        (r"、(?=号)", ""),
        (r"(?<![\d.第])2(?=[票个张狼神民人名位次轮天晚瓶])", "两"),
        (r"[—–()→]+", ","),
    ),
}


def speakable(caption: str, language: Language) -> str:
    """The words to say. Empty where there are none, or most are in another script."""
    text = _words(caption)
    # Full-width forms become plain ones, and accents come off their letters.
    text = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.replace("’", "'")))
    text = _STUTTER.sub(r"\1\1\1", _HANDLE.sub(r"\1 \2", text))
    for pattern, replacement in _REWRITES[language]:
        text = re.sub(pattern, replacement, text)
    sayable = _UNSAYABLE[language].sub(" ", text)
    if _letters(sayable) <= _letters(text) * 0.6:
        return ""
    sayable = _STRAY_MARK.sub("", " ".join(sayable.split())).lstrip(" .,;:!?。、-")
    # Without a mark at its end, a voice breaks off as if cut.
    return sayable if sayable[-1] in ".,;:!?。、" else f"{sayable},"


def is_foreign(caption: str, language: Language) -> bool:
    """Whether a caption has words, but in a script that the voices cannot read."""
    return _letters(_words(caption)) > 0 and not speakable(caption, language)


def _words(caption: str) -> str:
    return without_stage_directions(_TAG.sub(" ", _LINK.sub(" ", caption)))


def _letters(text: str) -> int:
    return sum(character.isalnum() for character in text)
