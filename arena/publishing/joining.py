"""Two editors' changes to one revision, joined line by line."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, TypeVar

from arena.publishing.content import Content
from arena.publishing.episode_rows import Row, edit_in, edit_of, rows_of
from arena.publishing.identities import Item, identified, ids_to_store
from games.logs import AnyLog
from summaries.story import Highlight, Line, Passage, Story

T = TypeVar("T")


def joined(log: AnyLog, base: Content, mine: Content, theirs: Content) -> tuple[Content, Content]:
    """Both sets of changes: once with my way wherever they clash, and once with theirs.

    So the two are the same if nothing clashes, and otherwise their differences are the clashes.
    """
    versions = base, mine, theirs
    return _Join(log, versions, my_way=True).content(), _Join(log, versions, my_way=False).content()


@dataclass(frozen=True)
class _Join:
    log: AnyLog
    versions: tuple[Content, Content, Content]
    my_way: bool

    def content(self) -> Content:
        stories = [version.story for version in self.versions]
        summary = self._lines("summary", [story.summary for story in stories], self._one)
        highlights = self._highlights()
        edit, rows = self._edit()
        title = self._one(*(story.title for story in stories))
        offered = _members(*(story.other_titles for story in stories))
        story = Story(
            language=stories[0].language,
            writer=stories[2].writer,
            title=title,
            other_titles=offered,
            summary=tuple(line for _id, line in summary),
            highlights=tuple(highlight for _id, highlight in highlights),
            mvp=self._one(*(story.mvp for story in stories)),
            edit=edit,
        )
        casts = self._each("voices")
        voices = {seat: self._one(*(c.get(seat) for c in casts)) for seat in casts[1] | casts[2]}
        return Content(
            story=story,
            line_ids=ids_to_store(summary=summary, highlights=highlights, edit=rows),
            hidden=frozenset(_members(*self._each("hidden"))),
            evidence_released=self._one(*self._each("evidence_released")),
            voices={seat: voice for seat, voice in voices.items() if voice},
            dropped_tags=frozenset(_members(*self._each("dropped_tags"))),
            own_tags=_members(*self._each("own_tags")),
            cover_id=self._one(*self._each("cover_id")),
        )

    def _each(self, name: str) -> list[Any]:
        return [getattr(version, name) for version in self.versions]

    def _one(self, base: T, mine: T, theirs: T) -> T:
        if mine == base or theirs == base:
            return theirs if mine == base else mine
        return mine if self.my_way else theirs

    def _highlights(self) -> list[tuple[str, Highlight]]:
        lists = [version.story.highlights for version in self.versions]
        lines = self._lines("highlights", lists, self._highlight, arranged=False)
        return sorted(lines, key=lambda line: line[1].seq)

    def _highlight(self, *versions: Highlight | None) -> Highlight | None:
        """One editor may reword it while the other moves it, and with it the events it cites."""
        known = list(filter(None, versions))
        if len(known) < len(versions):
            return self._one(*versions)
        seq, last_seq, events = self._one(*((h.seq, h.last_seq, h.caption.events) for h in known))
        text = self._one(*(h.caption.text for h in known))
        mixed = Line(text=text, events=events, author="editor")
        caption = next((h.caption for h in known if h.caption.key == mixed.key), mixed)
        kind = self._one(*(h.kind for h in known))
        return Highlight(kind=kind, seq=seq, last_seq=last_seq, caption=caption)

    def _edit(self) -> tuple[tuple[Passage, ...], list[tuple[str, Row]]]:
        base, mine, theirs = self.versions
        # Code's edit follows the story, and that is nobody's change to it.
        for idle, other in ((mine, theirs), (theirs, mine)):
            if idle.story.edit in (base.story.edit, other.story.edit):
                edit = other.story.edit
                return edit, list(identified(other, "edit", rows_of(edit)).items())
        lists = [list(rows_of(edit_in(self.log, version))) for version in self.versions]
        rows = self._lines("edit", lists, self._one)
        return edit_of(self.log, [row for _id, row in rows]), rows

    def _lines(
        self,
        part: str,
        lists: Sequence[Sequence[Item]],
        one: Callable[..., Item | None],
        *,
        arranged: bool = True,
    ) -> list[tuple[str, Item]]:
        base, mine, theirs = map(identified, self.versions, [part] * 3, lists)
        chosen = {id_: one(base.get(id_), mine.get(id_), theirs.get(id_)) for id_ in mine | theirs}
        # Each may have arrived at the same words by another way.
        room = Counter(mine.values()) | Counter(theirs.values())
        kept: dict[str, Item] = {}
        for id_, line in chosen.items():
            if line is not None and list(kept.values()).count(line) < max(room[line], 1):
                kept[id_] = line
        orders = ([id_ for id_ in version if id_ in kept] for version in (base, mine, theirs))
        return [(id_, kept[id_]) for id_ in (self._order(*orders) if arranged else kept)]

    def _order(self, base: list[str], mine: list[str], theirs: list[str]) -> list[str]:
        """Of any two lines, the first is whichever an editor put first."""
        shared = [id_ for id_ in (mine if self.my_way else theirs) if id_ in mine and id_ in theirs]
        places = [{id_: n for n, id_ in enumerate(order)} for order in (base, mine, theirs)]

        def precedes(a: str, b: str) -> bool | None:
            return self._one(*(at[a] < at[b] if a in at and b in at else None for at in places))

        ranks = {b: sum(bool(precedes(a, b)) for a in shared) for b in shared}
        # Ranks are shared only if the two orders cannot both hold.
        is_sound = len(set(ranks.values())) == len(shared)
        order = sorted(shared, key=ranks.__getitem__) if is_sound else shared
        return _with_additions(_with_additions(order, theirs), mine)


def _with_additions(order: list[str], version: list[str]) -> list[str]:
    """Each goes where most lines stand on the side of it that they do in `version`."""
    order, earliest = list(order), 0
    for n, id_ in enumerate(version):
        if id_ not in order:
            sides = ((other in version[:n]) - (other in version[n:]) for other in order)
            fits = list(accumulate(sides, initial=0))
            _fit, place = max((fits[place], place) for place in range(earliest, len(fits)))
            order.insert(place, id_)
            earliest = place + 1
    return order


def _members(base: Sequence[T], mine: Sequence[T], theirs: Sequence[T]) -> tuple[T, ...]:
    """What either added, and what neither took away."""
    order = [*theirs, *mine] if mine == base else [*mine, *theirs]
    stays = (each for each in order if each not in base or (each in mine and each in theirs))
    return tuple(dict.fromkeys(stays))
