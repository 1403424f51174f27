"""Text as search terms. Chinese has no spaces, so it is found by its pairs of characters."""

import re
import unicodedata
from itertools import pairwise

MAX_WORD = 24
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
# Letters and digits are split, so that "GPT4" and "gpt-4" find each other.
_RUNS = re.compile(rf"([{_UNSPACED}]+)|(\d+|[^\W\d_{_UNSPACED}]+)")


def query_words(text: str) -> set[str]:
    """The terms that a text must all have to be found by a query."""
    words = set()
    for unspaced, word in _runs(text):
        words |= {word[:MAX_WORD]} if word else _pairs(unspaced) or {unspaced}
    return words


def indexed_words(text: str, *, beginnings: bool = False) -> set[str]:
    """The terms of a text; with `beginnings`, also those by which "deep" finds "DeepSeek"."""
    words = query_words(text)
    for unspaced, word in _runs(text):
        words.update(unspaced)
        if beginnings:
            words.update(word[:length] for length in range(2, min(len(word), MAX_WORD)))
    return words


def _runs(text: str) -> list[tuple[str, str]]:
    return _RUNS.findall(unicodedata.normalize("NFKC", text).casefold())


def _pairs(characters: str) -> set[str]:
    return {first + second for first, second in pairwise(characters)}
