"""Turn what a player wrote into captions: plain sentences that fit two lines on a phone."""

import re
from itertools import accumulate

from games.core.languages import LANGUAGES, TRAITS, Language
from games.core.text import SENTENCE_END, width
from media.word_files import SPEECH

# In Latin letters; a Chinese character counts for two.
CAPTION_WIDTH = 80

_ASIDE = re.compile(r"[(（\[【]([^()（）\[\]【】]{1,60})[)）\]】]")
_STARRED = re.compile(r"(?<![*A-Za-z0-9])\*([^*\s][^*\n]{0,200})\*(?![*A-Za-z0-9])")
_MARKDOWN = (
    (re.compile(r"^[ \t]*(?:```.*|[-*_=|: ]{3,})$", re.MULTILINE), ""),
    (re.compile(r"^[ \t]*(?:#{1,6}|>+|[-*+•])[ \t]+", re.MULTILINE), ""),
    (re.compile(r"!?\[([^\[\]\n]{0,200})\]\(https?://[^()\s]{1,500}\)"), r"\1"),
    (re.compile(r"\*{2,}|~~|`+|(?<![A-Za-z0-9])__|__(?![A-Za-z0-9])"), ""),
    (re.compile(r"(?<!\w)_([^_\n]{1,200})_(?!\w)"), r"\1"),
)
# Where a long sentence may be cut, the best place first.
_BREAKS = (
    re.compile(r"[，；：、—…]+|[,;:.!?](?= |[\u4e00-\u9fff])"),
    re.compile(
        r" (?=(?:and|but|because|so|or|which|who|while|if|when|that|since)\b)"
        r"|(?<=[\u4e00-\u9fff]) |(?=然后|所以|但是|因为|如果|而且|我觉得)|(?<=[啊吧呢吗嘛呀])"
    ),
    re.compile(r"(?<![Ss]eat) |(?<=[的了])|(?<=\D)(?=\d+号)|(?=[我你他])"),
    re.compile(r"(?<=[\u3040-\u9fff])(?=[\u3040-\u9fff])"),
)


def sentences(text: str) -> list[str]:
    """The captions of a text, with Markdown's marks taken off and every word kept."""
    captions: list[str] = []
    for paragraph in _plain(text).splitlines():
        paragraph = " ".join(paragraph.split())
        ends = [end.end() for end in SENTENCE_END.finditer(paragraph)]
        for start, end in zip([0, *ends], [*ends, None], strict=True):
            captions += _fitted(paragraph[start:end].strip())
    return captions


def phrase_ends(caption: str, most: int) -> list[int]:
    """Where each of its phrases ends, none of them wider than `most`."""
    ends = [0]
    for phrase in _fitted(caption, most):
        ends.append(caption.index(phrase, ends[-1]) + len(phrase))
    return ends[1:]


def as_sentence(text: str, language: Language) -> str:
    """With a full stop, or a transcript would run it into the next sentence."""
    return text if is_stopped(text) else text + TRAITS[language].full_stop


def is_stopped(text: str) -> bool:
    return bool(re.search(r"[.!?…。！？][\"'”’」』）)]*$", text))


def without_stage_directions(text: str) -> str:
    """Drop `(sighs)` and `（笑）`, and keep asides that say something, like `(Seat 3)`."""
    return _ASIDE.sub(lambda aside: " " if _is_gesture(aside[1]) else aside[0], text)


def _is_gesture(words: str) -> bool:
    """Only if it is nothing else: a gesture read aloud does less harm than a claim left out."""
    # A player may use either language's gestures, whatever the game's language.
    return any(
        re.fullmatch(SPEECH.table(language)["gesture"], words.strip(" .!。…"), re.I | re.VERBOSE)
        for language in LANGUAGES
    )


def _plain(text: str) -> str:
    for pattern, replacement in _MARKDOWN:
        text = pattern.sub(replacement, text)
    return _STARRED.sub(lambda span: f"({span[1]})" if _is_gesture(span[1]) else span[1], text)


def _fitted(sentence: str, most: int = CAPTION_WIDTH) -> list[str]:
    pieces = []
    left = width(sentence)
    while left > most:
        # Aim at even pieces, so that the last is not a lone word.
        cut = _best_cut(sentence[: most + 1], left / -(-left // most), most)
        pieces.append(sentence[:cut].strip())
        left -= width(sentence[:cut])
        sentence = sentence[cut:]
    return [piece for piece in (*pieces, sentence.strip()) if piece]


def _best_cut(text: str, aim: float, most: int) -> int:
    widths = [0, *accumulate(map(width, text))]
    fitting = [cut for cut, used in enumerate(widths) if aim / 3 <= used <= most]
    breaks = (
        [m.end() for m in pattern.finditer(text) if m.end() in fitting] for pattern in _BREAKS
    )
    return min(next(filter(None, breaks), fitting), key=lambda cut: abs(widths[cut] - aim))
