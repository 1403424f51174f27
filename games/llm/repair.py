"""Finds the JSON in a reply as models really write it. It mends form, and never adds content."""

import json
import re
from collections.abc import Iterator
from typing import Any

import json_repair

# Far above any reply's token limit; it bounds the work on a runaway one.
_MAX_OBJECTS, _MAX_DEPTH = 50, 30

_THOUGHT_TAG = r"(?:think|thinking|thought|reasoning)"
_THOUGHT_START = re.compile(rf"<{_THOUGHT_TAG}>", re.I)
_THOUGHT_END = re.compile(rf"</{_THOUGHT_TAG}>", re.I)
_LANDMARK = re.compile(rf"[{{｛]|</?{_THOUGHT_TAG}>", re.I)

_PUNCTUATION = str.maketrans("｛｝［］：，", "{}[]:,")
_CLOSING_QUOTES = {'"': '"”', "“": '”"', "”": '”"', "＂": "＂", "'": "'", "‘": "’"}
# A quote ends a string only where JSON goes on after it: speeches hold unescaped quotes.
_AFTER_STRING = re.compile(
    r"""\s*(?:[:：}\]｝］]|\Z|//|[,，]\s*(?:["“”＂'‘{\[}\]｛｝］]|\Z|//|[a-z_]+\s*[:：]))|\s*\n\s*["“]"""
)


class Conflict:
    """Stands for a key that an object gives twice, with different values."""


def objects_in(reply: str) -> list[dict[str, Any]]:
    """Every outermost object outside the model's thinking. A cut-off one keeps whole members."""
    found: list[dict[str, Any]] = []
    position = 0
    while len(found) < _MAX_OBJECTS and (mark := _LANDMARK.search(reply, position)):
        if _THOUGHT_START.match(mark[0]):
            end = _THOUGHT_END.search(reply, mark.end())
            position = end.end() if end else len(reply)
        elif _THOUGHT_END.match(mark[0]):
            # Some chat templates write the opening tag themselves: all so far was thinking.
            found, position = [], mark.end()
        else:
            value, position = _object_at(reply, mark.start())
            found.append(value if isinstance(value, dict) else {})
    return [value for value in found if value]


def final_object(text: str) -> str | None:
    """The source of the whole object in which a text ends, but for a code fence or white space."""
    text = text.rstrip().removesuffix("```").rstrip()
    starts = [mark.start() for mark in re.finditer("{", text)]
    for start in starts[-10 * _MAX_OBJECTS :]:
        try:
            end = _DECODER.raw_decode(text, start)[1]
        except (ValueError, RecursionError):
            continue
        if end == len(text):
            is_member = re.search(r'("\s*:|\[|}\s*,)\s*\Z', text[:start][-80:])
            return None if is_member else text[start:]
    return None


def without_thoughts(text: str) -> str:
    kept = []
    for part in _THOUGHT_END.split(text)[:-1]:
        before, *thought = _THOUGHT_START.split(part)
        kept.append(before if thought else "")
    kept.append(_THOUGHT_START.split(_THOUGHT_END.split(text)[-1])[0])
    return "".join(kept).strip()


def _members(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members: dict[str, Any] = {}
    for key, value in pairs:
        members[key] = value if members.get(key, value) == value else Conflict()
    return members


_DECODER = json.JSONDecoder(object_pairs_hook=_members, strict=False)


def _object_at(reply: str, start: int) -> tuple[Any, int]:
    try:
        return _DECODER.raw_decode(reply, start)
    except (ValueError, RecursionError):
        tidy, end = _tidied(reply, start)
    try:
        return _DECODER.decode(tidy), end
    except ValueError:
        try:
            return json_repair.loads(tidy), end
        except (ValueError, RecursionError):
            return None, end


def _tidied(reply: str, start: int) -> tuple[str, int]:
    """The object that opens at `start` in JSON's own punctuation, and where it ends."""
    out: list[str] = []
    depth = whole = 0
    for token, end in _tokens(reply, start):
        if token in ("}", "]") and out[-1] == ",":
            out.pop()
        depth += (token in ("{", "[")) - (token in ("}", "]"))
        out.append(token)
        if depth == 0:
            return "".join(out), end
        if depth > _MAX_DEPTH:
            break
        if depth == 1 and token == ",":
            whole = len(out) - 1
        elif depth == 1 and (token in ("}", "]") or (token[0] == '"' and out[-2] == ":")):
            whole = len(out)
    if not whole:
        # A stray brace in prose, which must not swallow an object that follows it.
        is_json = len(out) > 1 and out[1][0] == '"'
        return "{}", len(reply) if is_json else start + 1
    # Cut off. The last member may be half a speech, or the 1 of a 12.
    return "".join(out[:whole]) + "}", len(reply)


def _tokens(reply: str, position: int) -> Iterator[tuple[str, int]]:
    """Whole strings, and single characters between them. It stops at an unfinished string."""
    previous = ""
    while position < len(reply):
        token = reply[position].translate(_PUNCTUATION)
        position += 1
        if token.isspace() and not previous.isalnum():
            continue
        if token == "/" and reply.startswith("/", position):
            position = reply.find("\n", position) + 1 or len(reply)
            continue
        if token in _CLOSING_QUOTES and not previous.isalpha():
            string = _string_at(reply, position, _CLOSING_QUOTES[token])
            if string is None:
                return
            token, position = string
        previous = token
        yield token, position


def _string_at(reply: str, position: int, closers: str) -> tuple[str, int] | None:
    out = []
    curly_depth = 0
    while position < len(reply):
        character = reply[position]
        position += 1
        if character == "\\":
            escaped = reply[position : position + 1]
            out.append(escaped if escaped == "'" else character + escaped)
            position += 1
        elif character == "”" and curly_depth:
            curly_depth -= 1
            out.append(character)
        elif character in closers and _AFTER_STRING.match(reply, position):
            return f'"{"".join(out)}"', position
        else:
            curly_depth += character == "“"
            out.append('\\"' if character == '"' else character)
    return None
