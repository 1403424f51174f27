"""The one place where event numbers become time."""

from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from games.core.records import Record, omitted_if

QuoteCheck = Literal["verified", "false"]


class Cue(Record):
    """One sentence of the replay. Times are seconds from its start."""

    # The event that it voices; None in the opening and the closing.
    seq: int | None
    # The speaker; None for the narrator.
    seat: int | None
    text: str
    start: float
    end: float
    # In a debate: the words are a quote, which code did or did not find in the evidence.
    quote: QuoteCheck | None = omitted_if(None)
    # In a cut: the words are the speaker's private thought, which the others never heard.
    thought: bool = omitted_if(False)
    # In a cut: the place of its section among `Cut.sections`.
    section: int | None = omitted_if(None)


@dataclass(frozen=True)
class Section:
    """A stretch of a cut. Each turn is worth a marker."""

    kind: Literal["hook", "table", "turn", "result"]
    # Such as "Day 2". It gives nothing away.
    title: str
    # The event that it leads to; None for the table.
    seq: int | None = None
    # What happens in it, in the narrator's words.
    caption: str = ""


class Timeline(Record):
    cues: tuple[Cue, ...]
    duration: float
    # Only a cut has them. They are kept with its audio, since code may come to cut otherwise.
    sections: tuple[Section, ...] = omitted_if(())

    def timed_sections(self) -> list[tuple[Section, float, float]]:
        """Each section of a cut, with its start and end."""
        runs = [(n, list(run)) for n, run in groupby(self.cues, lambda cue: cue.section)]
        return [(self.sections[n], run[0].start, run[-1].end) for n, run in runs if n is not None]

    def start_of(self, seq: int) -> float:
        """When an event is voiced; for a silent one, when the next voiced event is."""
        later = (cue.start for cue in self.cues if cue.seq is not None and cue.seq >= seq)
        return next(later, self.duration)

    def end_of(self, seq: int) -> float:
        """When everything up to and including an event has been voiced."""
        ends = (cue.end for cue in reversed(self.cues) if cue.seq is not None and cue.seq <= seq)
        return next(ends, 0.0)
