"""The story of a game, as it is stored and published. Everything points at event numbers."""

from typing import Literal

from games.rules.records import Record, Seat, Text
from games.wording import Language


class Line(Record):
    """A title, sentence or caption, with the events that it rests on."""

    text: Text
    events: tuple[int, ...] = ()
    author: Literal["facts", "model", "editor"] = "facts"


class Highlight(Record):
    """A moment worth jumping to. Its marker stands at `seq`, and it lasts through `last_seq`."""

    kind: str
    seq: int
    last_seq: int
    caption: Line


class Mvp(Record):
    seat: Seat
    reason: Line


class Story(Record):
    language: Language
    title: Line
    other_titles: tuple[Line, ...] = ()
    summary: tuple[Line, ...]
    highlights: tuple[Highlight, ...]
    mvp: Mvp | None
