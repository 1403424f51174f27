"""The story of a game, as it is stored and published. Everything points at event numbers."""

import hashlib
import json
from collections.abc import Mapping
from typing import Literal

from games.core.languages import Language
from games.core.records import Record, Seat, Text, omitted_if

# The kind of a highlight that a writer or an editor chose, and code did not find.
OWN_KIND = "other"


# Public, so it has its signature before its first use.
class Line(Record, defer_build=False):
    """A title, sentence or caption, with the events that it rests on."""

    text: Text
    events: tuple[int, ...] = ()
    author: Literal["facts", "model", "editor"] = "facts"

    @property
    def key(self) -> str:
        """What a verdict is bound to. Other words or other events give another key."""
        return hashlib.sha256(json.dumps([self.text, self.events]).encode()).hexdigest()


class Highlight(Record):
    """A moment worth jumping to. Its marker stands at `seq`, and it lasts through `last_seq`."""

    kind: str
    seq: int
    last_seq: int
    caption: Line


class Mvp(Record):
    seat: Seat
    reason: Line


class Excerpt(Record):
    """Whole sentences, word for word, of what a player said or privately thought in an event."""

    seq: int
    text: Text
    thought: bool = False


class Passage(Record):
    """One turn of a cut: the narrator sets it up, players speak, and he tells what came of it."""

    # The event that it leads to, such as the day's vote.
    seq: int
    setup: Line | None = None
    excerpts: tuple[Excerpt, ...] = ()
    payoff: Line | None = None
    # A hook comes before the table is introduced.
    hook: bool = False

    def lines(self) -> list[Line]:
        return [line for line in (self.setup, self.payoff) if line]

    def reworded(self, changes: Mapping[str, Line | None]) -> "Passage":
        parts = {"setup": self.setup, "payoff": self.payoff}
        changed = {name: changes.get(line.key, line) for name, line in parts.items() if line}
        return self.model_copy(update=changed)


class Story(Record):
    language: Language
    title: Line
    other_titles: tuple[Line, ...] = ()
    summary: tuple[Line, ...]
    highlights: tuple[Highlight, ...]
    mvp: Mvp | None
    # The model that was asked to write. If no line is its own, the facts stand in for it.
    writer: Text = omitted_if("")
    # The episode, as a writer or an editor cut it. While this is empty, code cuts it.
    edit: tuple[Passage, ...] = omitted_if(())

    def lines(self) -> list[Line]:
        """Everything that the story says, and so everything that needs a verdict."""
        captions = [highlight.caption for highlight in self.highlights]
        reason = [self.mvp.reason] if self.mvp else []
        narration = [line for passage in self.edit for line in passage.lines()]
        return [self.title, *self.other_titles, *self.summary, *captions, *reason, *narration]

    def reworded(self, changes: Mapping[str, Line]) -> "Story":
        """The story with other lines in place of those that have these keys."""

        def new(line: Line) -> Line:
            return changes.get(line.key, line)

        highlights = [h.model_copy(update={"caption": new(h.caption)}) for h in self.highlights]
        parts = {
            "title": new(self.title),
            "other_titles": tuple(map(new, self.other_titles)),
            "summary": tuple(map(new, self.summary)),
            "highlights": tuple(highlights),
            "mvp": self.mvp and Mvp(seat=self.mvp.seat, reason=new(self.mvp.reason)),
            "edit": tuple(passage.reworded(changes) for passage in self.edit),
        }
        return self.model_copy(update=parts)
