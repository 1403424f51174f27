"""Which line is which, from one revision to the next.

A line's identity is the fingerprint of its first wording. A revision stores it only for the lines
that have changed since, so generated stories and those of release 0.1 have identities too.
"""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from arena.publishing.content import Content
from arena.publishing.episode_rows import Row, rows_of
from summaries.story import Highlight, Line, Story

Item = TypeVar("Item", Line, Highlight, Row)
AnyItem = Line | Highlight | Row


def identified(content: Content, part: str, items: Iterable[Item]) -> dict[str, Item]:
    """The lines of one of its parts, in their order, by identity."""
    listed, stored = list(items), content.line_ids.get(part, {})
    prints = list(_fingerprints(listed))
    inherited = {stored[each] for each in prints if each in stored}
    found: dict[str, Item] = {}
    for fingerprint, item in zip(prints, listed, strict=True):
        identity = stored.get(fingerprint, fingerprint)
        # A first wording may come back, beside the line that was made of it.
        while identity in found or (fingerprint not in stored and identity in inherited):
            identity += "+"
        found[identity] = item
    return found


def ids_after_rewording(content: Content, story: Story) -> dict[str, dict[str, str]]:
    """`Content.line_ids` for a story that has the same lines in the same order."""
    before, after = _parts(content.story), _parts(story)
    return ids_to_store(
        **{
            part: zip(identified(content, part, before[part]), after[part], strict=True)
            for part in before
        }
    )


def _parts(story: Story) -> dict[str, Iterable[Any]]:
    return {"summary": story.summary, "highlights": story.highlights, "edit": rows_of(story.edit)}


def ids_to_store(**parts: Iterable[tuple[str, AnyItem]]) -> dict[str, dict[str, str]]:
    """`Content.line_ids` for each part's lines with their identities. A new line has none."""
    stored: dict[str, dict[str, str]] = {}
    for part, pairs in parts.items():
        lines = list(pairs)
        prints = _fingerprints(item for _identity, item in lines)
        for fingerprint, (identity, _item) in zip(prints, lines, strict=True):
            if identity and identity != fingerprint:
                stored.setdefault(part, {})[fingerprint] = identity
    return stored


def _fingerprints(items: Iterable[AnyItem]) -> Iterator[str]:
    seen: Counter[str] = Counter()
    for words in map(_words, items):
        seen[words] += 1
        yield hashlib.sha256(f"{seen[words]} {words}".encode()).hexdigest()[:12]


def _words(item: AnyItem) -> str:
    if isinstance(item, Line):
        return item.key
    if isinstance(item, Highlight):
        return item.caption.key
    kind, said = item
    return f"{kind} {said.key if isinstance(said, Line) else (said.seq, said.thought, said.text)}"
