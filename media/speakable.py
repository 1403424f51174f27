import re
import unicodedata

from games.core.languages import Language
from media.sentences import without_stage_directions
from media.word_files import SPEECH

_LINK = re.compile(r"https?://[!-~]+")
_TAG = re.compile(r"</?[A-Za-z][^<>]*>")
_HANDLE = re.compile(r"[@>]*(Agent|Player|Seat)[ _]?\[?0*(\d+)\]?", re.IGNORECASE)
_STUTTER = re.compile(r"(\D)\1{3,}")
_STRAY_MARK = re.compile(r" (?=[.,;:!?。])|[,;:、](?= ?[.,!?。])")


def speakable(caption: str, language: Language) -> str:
    """The words to say. Empty where there are none, or most are in another script."""
    text = _words(caption)
    # Full-width forms become plain ones, and accents come off their letters.
    text = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.replace("’", "'")))
    text = _STUTTER.sub(r"\1\1\1", _HANDLE.sub(r"\1 \2", text))
    for pattern, replacement in SPEECH.table(language)["rewrites"]:
        text = re.sub(pattern, replacement, text)
    sayable = re.sub(SPEECH.table(language)["unsayable"], " ", text)
    if _letters(sayable) <= _letters(text) * 0.6:
        return ""
    sayable = _STRAY_MARK.sub("", " ".join(sayable.split())).lstrip(" .,;:!?。、-")
    # Without a mark at its end, a voice breaks off as if cut.
    return sayable if sayable[-1] in ".,;:!?。、" else f"{sayable},"


def own_readings(text: str, language: Language, engine: str) -> tuple[tuple[int, str], ...]:
    """The places where the table reads a character otherwise than the engine would, and how."""
    rules = SPEECH.table(language).get(engine, {}).get("readings", ())
    return tuple((at.start(), sound) for rule, sound in rules for at in re.finditer(rule, text))


def is_foreign(caption: str, language: Language) -> bool:
    """Whether a caption has words, but in a script that the voices cannot read."""
    return _letters(_words(caption)) > 0 and not speakable(caption, language)


def _words(caption: str) -> str:
    return without_stage_directions(_TAG.sub(" ", _LINK.sub(" ", caption)))


def _letters(text: str) -> int:
    return sum(character.isalnum() for character in text)
