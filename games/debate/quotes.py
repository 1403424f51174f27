"""Checks the quotes that a debater marks against the evidence.

Letter case, spacing and the shape of quotation marks are free. Punctuation within a quote is not,
since it tells 10.5 from 105.
"""

import re
import unicodedata
from functools import lru_cache

from games.core.records import printable
from games.core.text import width
from games.debate.events import Quote

_TAG = re.compile(r"<\s*(/?)\s*quote\s*>", re.I)
_MARKS = '"“”「」'
_ALIKE = str.maketrans("“”„‘’‐\u2011\u2013—\u2212", '"""\'\'-----')
# Writers end a quote with the punctuation of their own sentence.
_ENDINGS = " .,;:。、"
_WITHIN_A_NUMBER = re.compile(r"(?<=\d)(?=[.,]\d)|(?<=\d[.,])(?=\d)|(?<=[\s=:(]-)(?=\d)")


def check_speech(marked: str, evidence: str) -> tuple[str, tuple[Quote, ...]]:
    """The speech with quotation marks in the place of its tags, and its quotes."""
    text, quotes, closed = "", [], False
    for words, is_quote in _parts(marked):
        if not is_quote:
            text, closed = text + (_without_mark(words, 0) if closed else words), False
            continue
        text = (text if closed else _without_mark(text, -1)) + "“"
        quotes.append(Quote(text=words, verified=is_in(words, evidence), start=len(text)))
        text, closed = f"{text}{words}”", True
    return text, tuple(quotes)


def is_in(quote: str, evidence: str) -> bool:
    """Whether these words stand there whole: "1 table" is not in "11 tables"."""
    wanted, source = folded(quote).rstrip(_ENDINGS), folded(evidence)
    start = source.find(wanted) if wanted else -1
    while start >= 0:
        if _is_edge(source, start) and _is_edge(source, start + len(wanted)):
            return True
        start = source.find(wanted, start + 1)
    return False


def _parts(marked: str) -> list[tuple[str, bool]]:
    """Each stretch of text, and whether a pair of tags encloses it. A stray tag is dropped."""
    stretches = _TAG.split(printable(marked))
    texts, slashes = stretches[::2], ["/", *stretches[1::2], ""]
    parts: list[tuple[str, bool]] = []
    for words, before, after in zip(texts, slashes, slashes[1:], strict=False):
        bare = _unwrapped(words.strip())
        if not before and after and bare:
            parts.append((bare, True))
        elif parts and not parts[-1][1]:
            parts[-1] = parts[-1][0] + words, False
        elif words:
            parts.append((words, False))
    # As the log stores them, so that a quote's place stays right.
    return [(unicodedata.normalize("NFC", words), is_quote) for words, is_quote in parts]


def _unwrapped(words: str) -> str:
    wrapped = len(words) > 1 and words[0] in _MARKS and words[-1] in _MARKS
    return words[1:-1].strip() if wrapped and not {*words[1:-1]} & {*_MARKS} else words


def _without_mark(text: str, end: int) -> str:
    """Some writers put their own quotation marks round the tags."""
    if not text or text[end] not in _MARKS:
        return text
    return text[:-1] if end else text[1:]


@lru_cache(maxsize=64)
def folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().translate(_ALIKE).split())


def _is_edge(source: str, at: int) -> bool:
    around = source[max(at - 1, 0) : at + 1]
    # Wide scripts have no spaces, so a word of theirs may end anywhere.
    within_a_word = len(around) == 2 == width(around) and around.isalnum()
    return not within_a_word and not _WITHIN_A_NUMBER.match(source, at)
