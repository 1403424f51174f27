"""Parses one object that is not quite JSON.

Nothing is passed over in search of sense: each character is punctuation, a comment, or part of a
key or a value. A string keeps every quote after which the object does not go on, and an object in
which a string could as well end elsewhere is not read at all.
"""

import json
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any

_MAX_DEPTH = 30

QUOTE = "[\"“”＂'‘’]"
_DOUBLE, _SINGLE = '"“”＂', "'‘’"
_CLOSERS = {'"': '"”', "“": '”"', "”": '”"', "＂": "＂", "'": "'", "‘": "’"}

KEY = (
    r"""(?:["“”＂](?P<double>[^"“”＂\n]{0,60}+)["“”＂]|['‘](?P<single>[^'’\n]{0,60}+)['’]"""
    rf"|{QUOTE}?(?P<bare>\w{{1,60}}+){QUOTE}?)\s*+[:：]"
)
_KEY = re.compile(KEY)
_COMMENT = r"(?://|#(?=\s))[^\n]*+|/\*[^\n]{0,200}?\*/"
_SPACE = re.compile(rf"(?:\s++|{_COMMENT})*+")
_GAP = re.compile(rf"(?:[\s,，]++|{_COMMENT})*+")
OPENING = rf"[{{｛](?=(?:\s++|//[^\n{{｛]*+)*+{KEY})"
_BARE = re.compile(r"""(?:(?!//|/\*|\s#\s)[^"“”＂,，{}\[\]｛｝［］\n])*+""")
_ESCAPE = re.compile(rf"(?:\\u[0-9a-fA-F]{{4}})++|\\[\\/bfnrt]|\\{QUOTE}")
_SPECIAL = re.compile(rf"{_ESCAPE.pattern}|{QUOTE}")
_BRACKET = re.compile(r"([{\[｛［])|[}\]｝］]")
_WORDS = {"true": True, "false": False, "null": None, "none": None}
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,30})(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?")

_REPLY_END = re.compile(r"\s*+(?:```|</\w+>|<\||\Z)")
_HALF_A_KEY = re.compile(rf"(?:{QUOTE}\w{{0,60}}+{QUOTE}?)?\s*+(?:```\s*+)?\Z")
# What follows a key, and so never a quote within a string, unless that has run past its end.
_VALUE = re.compile(
    rf"\s*+[:：]\s*+(?:{QUOTE}|[{{\[｛［]|(?:[\d.]++|null|true|false)\s*+[,，}}｝])"
)
_LAST_LINE_OF_A_STRING = re.compile(r"""["”＂'’]\s*+(?:[,，}｝\]］]|$)""", re.M)
# A quote after these is not the start of a quotation.
_FINISHED = re.compile(r"\A[0-9]+\Z|\A[a-z_]{3,}\Z|\w[.!?]\Z", re.A)


class Unreadable:
    """Stands for a value that is broken, or that an object gives twice and differently."""


@dataclass(frozen=True)
class Parsed:
    members: dict[str, Any]
    end: int
    # Else it is cut off, or broken from `end` on, and has only the members that were whole.
    is_closed: bool = True


def agreed(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    members: dict[str, Any] = {}
    for key, value in pairs:
        members[key] = value if members.get(key, value) == value else Unreadable()
    return members


def mended(text: str, start: int, fields: Collection[str]) -> Parsed | None:
    """The object that opens at `start`, or None if it is in doubt."""
    try:
        return _Parser(text, start, fields).outermost()
    except _Broken:
        return None


class _Broken(Exception):
    pass


class _CutOff(Exception):
    pass


@dataclass(frozen=True)
class _Place:
    """Where a value stands: under a key, or in a list."""

    depth: int
    key: re.Match[str] | None = None


def _name(key: re.Match[str]) -> str:
    return key["double"] or key["single"] or key["bare"] or ""


def _unescaped(escape: re.Match[str]) -> str:
    return escape[0][1] if re.match(QUOTE, escape[0][1]) else str(json.loads(f'"{escape[0]}"'))


class _Parser:
    def __init__(self, text: str, start: int, fields: Collection[str]) -> None:
        self._text, self._at, self._fields = text, start + 1, fields
        # Strings with an odd quote, or beside an odd key. One is harmless. A string that is ended
        # too early leaves a second flaw, where the rest of its words are taken for something else.
        self._guesses = 0

    def outermost(self) -> Parsed:
        pairs: list[tuple[str, Any]] = []
        is_damaged = False
        while key := _KEY.match(self._text, self._skip(_GAP)):
            self._at = key.end()
            start = self._skip(_SPACE)
            try:
                pairs.append((_name(key), self._value(_Place(1, key))))
            except _CutOff:
                if _name(key) in dict(pairs):
                    pairs.append((_name(key), Unreadable()))
                self._at = key.start()
                break
            except _Broken:
                # A broken list of beliefs does not cost the action.
                if not (self._is_asked(key) and self._text[start] in "{[｛［"):
                    raise
                pairs.append((_name(key), Unreadable()))
                self._at, is_damaged = self._brackets_end(start), True
        is_closed = self._is_at("}｝")
        if self._guesses + (is_damaged or not is_closed) > 1:
            raise _Broken
        words_follow = not (is_closed or key or _HALF_A_KEY.match(self._text, self._at))
        if words_follow and not (pairs and self._is_field(pairs[-1][0])):
            raise _Broken  # That field and these words may be the rest of a string.
        return Parsed(agreed(pairs), self._at + is_closed, is_closed)

    def _value(self, place: _Place) -> Any:
        if self._skip(_SPACE) == len(self._text):
            raise _CutOff
        if place.depth > _MAX_DEPTH:
            raise _Broken
        if self._is_at("{｛"):
            return self._object(place.depth + 1)
        if self._is_at("[［"):
            return self._list(place.depth + 1)
        return self._string(place) if self._is_at(_CLOSERS) else self._bare(place)

    def _object(self, depth: int) -> dict[str, Any]:
        pairs = []
        self._at += 1
        while key := _KEY.match(self._text, self._skip(_GAP)):
            self._at = key.end()
            pairs.append((_name(key), self._value(_Place(depth, key))))
        if not self._is_at("}｝"):
            raise _CutOff if _HALF_A_KEY.match(self._text, self._at) else _Broken
        self._at += 1
        return agreed(pairs)

    def _list(self, depth: int) -> list[Any]:
        values: list[Any] = []
        self._at += 1
        while True:
            self._skip(_GAP)
            if self._is_at("]］"):
                self._at += 1
                return values
            if values and isinstance(values[-1], dict):
                if self._is_at("}｝"):  # One too many.
                    self._at += 1
                    continue
                # An object that words follow may have been closed by a brace within a string.
                if self._at < len(self._text) and not self._is_at("{｛.…"):
                    raise _Broken
            values.append(self._value(_Place(depth)))

    def _bare(self, place: _Place) -> Any:
        start = self._at
        word = self._text[start : self._skip(_BARE)].strip()
        if self._at == len(self._text):
            raise _CutOff  # It may be the 1 of a 12.
        if place.key is None and not word:
            raise _Broken
        is_prose = not (_NUMBER.fullmatch(word) or word.lower() in _WORDS)
        if place.key:
            after = _end_of(_GAP, self._text, self._at)
            has_comment = bool(re.search("[/#]", self._text[self._at : after]))
            is_sentence = not re.fullmatch("[A-Za-z_]+|[0-9]+.", word)
            # Without quotes around them, words may as well go on after a quote or two slashes.
            if is_prose and (self._is_at(_DOUBLE) or (is_sentence and has_comment)):
                raise _Broken
            if not self._goes_on(place, after, is_sure=not is_prose or place.depth > 1):
                raise _Broken
        if is_prose:
            return word or Unreadable()
        return _WORDS[word.lower()] if word.lower() in _WORDS else json.loads(word)

    def _string(self, place: _Place) -> str:
        text, start = self._text, self._at + 1
        closers = _CLOSERS[text[self._at]]
        quotes = _DOUBLE if text[self._at] in _DOUBLE else _SINGLE
        open_quotations, is_loose = 0, False
        for mark in _SPECIAL.finditer(text, start):
            quote, end = mark[0][-1], mark.end()
            if self._is_apostrophe(mark) or quote not in quotes:
                continue
            closes_a_quotation = open_quotations and (quote in "”’" or quote != closers[0])
            if mark[0] in closers and not closes_a_quotation:
                if self._ends(place, start, end, not open_quotations, is_loose):
                    self._at = end
                    return _ESCAPE.sub(_unescaped, text[start : mark.start()])
                is_loose = True
            ends_a_key = mark[0] in closers and quote != "”"
            ends_a_key |= len(mark[0]) == 1 and bool(re.match("[a-z]", text[end - 2]))
            if ends_a_key and _VALUE.match(text, end):
                raise _Broken
            open_quotations += 1 if quote in "“‘" or not open_quotations else -1
        raise _CutOff

    def _ends(self, place: _Place, start: int, end: int, is_paired: bool, is_loose: bool) -> bool:
        """Whether the quote before `end` closes its string. Raises if that cannot be told.

        So far the string's quotes are in pairs or not, and loose if one of them lacked its escape.
        """
        text = self._text
        after = _end_of(_GAP, text, end)
        gap = text[end:after]
        if re.search("[/#]", gap) and (
            not is_paired or after == len(text) or _LAST_LINE_OF_A_STRING.search(gap)
        ):
            raise _Broken  # A comment, or more of the string?
        is_divided = bool(re.search("[,，\n]", gap))
        if after == len(text) and not is_divided:
            # The reply may be cut off just after the opening quote of a quotation.
            is_plain = not is_loose and text[end - 1] == text[start - 1]
            is_finished = is_plain and bool(_FINISHED.search(text[start : end - 1]))
            return is_paired and (is_finished or text[end - 1] == "”")
        following = text[after : after + 1]
        if place.key is None:
            ends = following in ("]", "］") or (is_divided and following in _CLOSERS)
            return ends and (is_paired or not is_loose)
        is_brace = following in ("}", "｝")
        if not (is_divided or is_brace):
            return False
        is_sure = is_paired or (is_brace and not is_loose)
        if self._goes_on(place, after, is_sure=is_sure) and (is_sure or self._is_asked(place.key)):
            key = _KEY.match(text, after)
            is_expected = self._is_asked(place.key) and (not key or self._is_asked(key))
            self._guesses += is_loose and not (is_paired and is_expected)
            return True
        # No quotation starts so, and to read on might take private words for part of the string.
        if is_brace or (is_paired and following in _CLOSERS):
            raise _Broken
        return False

    def _goes_on(self, place: _Place, position: int, *, is_sure: bool) -> bool:
        """Whether the object goes on or closes here. After a value that may not be over, it takes
        a field that was asked for, or the reply's end."""
        text = self._text
        if text[position : position + 1] in ("}", "｝"):
            return is_sure or place.depth > 1 or bool(_REPLY_END.match(text, position + 1))
        if key := _KEY.match(text, position):
            is_in_style = not key["bare"] or bool(place.key and place.key["bare"])
            return self._is_asked(key) or (is_sure and is_in_style)
        return is_sure and bool(_HALF_A_KEY.match(text, position))

    def _is_asked(self, key: re.Match[str]) -> bool:
        if self._fields:
            return self._is_field(_name(key))
        return not key["bare"] and self._is_field(_name(key))

    def _is_field(self, name: str) -> bool:
        return name.lower() in self._fields if self._fields else bool(re.fullmatch("[a-z_]+", name))

    def _is_apostrophe(self, mark: re.Match[str]) -> bool:
        around = self._text[mark.start() - 1] + self._text[mark.end() : mark.end() + 1]
        return mark[0][-1] in "'’" and bool(re.fullmatch("[A-Za-z0-9][a-z]", around))

    def _brackets_end(self, start: int) -> int:
        depth = 0
        for bracket in _BRACKET.finditer(self._text, start):
            depth += 1 if bracket[1] else -1
            if depth == 0:
                return bracket.end()
        return len(self._text)

    def _is_at(self, characters: Collection[str]) -> bool:
        return self._at < len(self._text) and self._text[self._at] in characters

    def _skip(self, pattern: re.Pattern[str]) -> int:
        self._at = _end_of(pattern, self._text, self._at)
        return self._at


def _end_of(pattern: re.Pattern[str], text: str, position: int) -> int:
    run = pattern.match(text, position)
    return run.end() if run else position
