"""Turns Treebank-style tokens back into text."""

import re
from collections.abc import Sequence

_OPENING = {"``": "“", "`": "‘", "-LRB-": "(", "-LSB-": "[", "-LCB-": "{", "$": "$", "#": "#"}
_CLOSING = {"''": "”", "'": "’", "-RRB-": ")", "-RSB-": "]", "-RCB-": "}"}
_JOINING = {"--": "—", "\n": "\n"}
_SUFFIX = re.compile(r"[.,;:?!%]+|n't|'(s|re|ll|ve|m|d)", re.I)
# Words that the tokeniser cuts in two.
_HALVES = {("can", "not"), ("gon", "na"), ("wan", "na"), ("got", "ta")}
_SPELLINGS = _OPENING | _CLOSING | _JOINING


class Tokens:
    def __init__(self, tokens: Sequence[str]) -> None:
        self._words: list[str] = []
        for before, token in zip(["\n", *tokens], tokens, strict=False):
            joined = (
                before in _OPENING
                or before in _JOINING
                or token in _CLOSING
                or token in _JOINING
                or _SUFFIX.fullmatch(token)
                or (before.lower(), token.lower()) in _HALVES
            )
            self._words.append(("" if joined else " ") + _SPELLINGS.get(token, token))

    def text(self, start: int = 0, end: int | None = None) -> str:
        """Of these tokens, the end excluded. It is always a stretch of the whole text."""
        return "".join(self._words[start:end]).strip()
