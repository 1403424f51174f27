"""Finds the JSON in a messy reply. It repairs syntax, and never changes words."""

import json
import re
from collections.abc import Collection
from typing import Any

from games.llm.mending import KEY, OPENING, QUOTE, Parsed, agreed, mended
from games.llm.thinking import MARK, is_opening, next_closing, thought_end

# Far above what any answer holds; it bounds the work on a runaway reply.
_MAX_OBJECTS = 100

_DECODER = json.JSONDecoder(object_pairs_hook=agreed, strict=False)
_OPENING = re.compile(OPENING)
_LANDMARK = re.compile(f"{MARK.pattern}|{OPENING}", re.I)
# The end of a string and of its member. Outside any object, it shows that a quote and a brace
# within a string were taken for the end of the object, as in {"text": "He typed "}" twice."}.
_LEFTOVER = re.compile(
    rf'\A"\s*+[^\s`]|{QUOTE}(?:[\s,，]*+[}}｝]|[ \t]*+[,，\n]\s*+(?={QUOTE}){KEY})'
)
_PROSE = re.compile(r"[{｛] ?\w+[:：][^{}｛｝\n]{0,200}+[}｝]")  # As in {2: wolf, 3: seer}.
_BEFORE_A_MEMBER = re.compile(rf"(?:{QUOTE}\s*[:：]|[\[［]|[}}｝]\s*[,，])\s*\Z")


def objects_in(reply: str, fields: Collection[str] = ()) -> list[dict[str, Any]]:
    """Every outermost object outside the model's thinking, or none if one of them is in doubt.

    A cut-off one keeps its whole members. The names of the `fields` that were asked for, at any
    depth, help to tell the end of a string from a quote within it.
    """
    return _Search(reply, fields).objects()


def final_object(text: str) -> str | None:
    """The source of the whole object in which a text ends, but for a code fence or white space."""
    text = text.rstrip().removesuffix("```").rstrip()
    for start in [opening.start() for opening in _OPENING.finditer(text)][-_MAX_OBJECTS:]:
        parsed = _object_at(text, start, ())
        if parsed and parsed.is_closed and parsed.end == len(text):
            return None if _BEFORE_A_MEMBER.search(text[:start][-80:]) else text[start:]
    return None


def _object_at(reply: str, start: int, fields: Collection[str]) -> Parsed | None:
    try:
        return Parsed(*_DECODER.raw_decode(reply, start))
    except (ValueError, RecursionError):
        return mended(reply, start, fields)


class _Search:
    """One pass over a reply. A tag within an object is only text, as is an object in thinking."""

    def __init__(self, reply: str, fields: Collection[str]) -> None:
        self._reply, self._fields = reply, fields
        self._found: list[dict[str, Any]] = []
        self._at = self._tried = 0
        # An object that ends in a string may have been closed by a brace within that string.
        self._may_be_open = False

    def objects(self) -> list[dict[str, Any]]:
        reply = self._reply
        while self._at < len(reply):
            mark = _LANDMARK.search(reply, self._at)
            start = mark.start() if mark else len(reply)
            if self._may_be_open and _LEFTOVER.search(reply[self._at : start]):
                self._give_up(self._at, keeping=False)
            elif mark is None:
                break
            elif tag := MARK.match(reply, start):
                self._pass_thinking(tag)
            else:
                self._read_object(start)
        return self._found

    def _pass_thinking(self, tag: re.Match[str]) -> None:
        self._at = thought_end(tag)
        is_last = self._may_be_open and self._at == len(self._reply)
        if not is_opening(tag) or (is_last and _LEFTOVER.search(self._reply, tag.end())):
            self._found, self._may_be_open = [], False

    def _read_object(self, start: int) -> None:
        self._tried += 1
        if self._tried > _MAX_OBJECTS:
            self._give_up(start, keeping=True)
            return
        parsed = _object_at(self._reply, start, self._fields)
        if parsed and parsed.is_closed:
            self._found.append(parsed.members)
            self._at = parsed.end
            self._may_be_open |= isinstance([*parsed.members.values()][-1], str)
        elif _PROSE.match(self._reply, start):
            self._at = start + 1
        else:
            if parsed and parsed.members:
                self._found.append(parsed.members)
            self._give_up(parsed.end if parsed else start, keeping=parsed is not None)

    def _give_up(self, position: int, *, keeping: bool) -> None:
        """After an object whose end is unknown, any other may be a quotation within it. Only the
        end of thinking makes a fresh start: then it was a draft."""
        closing = next_closing(self._reply, position)
        if closing is not None or not keeping:
            self._found, self._may_be_open = [], False
        self._at = len(self._reply) if closing is None else closing
