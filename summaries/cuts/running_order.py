"""An edit as it is heard: with the table, the result, and a word on who speaks next."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal

from games.core.text import width
from games.logs import AnyLog
from summaries.cuts.cutter import Cutter
from summaries.cuts.excerpts import runs_on
from summaries.story import Excerpt, Passage, Story

# A little slower than the offline voices speak, and the breath between two speakers.
_LETTERS_A_SECOND, _WIDE_A_SECOND, _PAUSE = 15, 4.3, 0.6


@dataclass(frozen=True)
class Narration:
    """`seq` is the event that the stage shows meanwhile."""

    seq: int | None
    text: str


@dataclass
class Stretch:
    kind: Literal["hook", "table", "turn", "result"]
    passage: Passage | None = None
    lines: list[Narration | Excerpt] = field(default_factory=list)


def episode_order(cutter: Cutter[AnyLog], story: Story, edit: Sequence[Passage]) -> list[Stretch]:
    """The table and the result come from the log, so no edit can leave out who won."""
    voice, end = _Voice(cutter), cutter.log.outcome.seq
    hooks = [passage for passage in edit if passage.hook]
    stretches = [Stretch("hook", hook, list(_Voice(cutter).passage(hook))) for hook in hooks]
    stretches.append(Stretch("table", None, list(voice.narrate(None, *cutter.table(story)))))
    voice.turns(stretches, edit)
    closing = cutter.result()
    if story.mvp:
        closing += [cutter.honour(story.mvp.seat), story.mvp.reason.text]
    return [*stretches, Stretch("result", None, list(voice.narrate(end, *closing)))]


def short_order(cutter: Cutter[AnyLog], edit: Sequence[Passage]) -> list[Stretch]:
    """It opens on a player's words, and only then says whose they are and what the game is."""
    voice, opening = _Voice(cutter), Stretch("hook", edit[0])
    if edit[0].hook:
        first, *rest = edit[0].excerpts
        key = "lead.that_thought" if first.thought else "lead.that_was"
        speaker = cutter.say(key, who=cutter.speaker(cutter.seat_of(first)))
        opening.lines += [first, *voice.narrate(first.seq, speaker), *voice.excerpts(rest, first)]
        opening.lines += [*voice.notes(first), *voice.twists(edit[0])]
    last = opening.lines[-1].seq if opening.lines else edit[0].seq
    opening.lines += voice.narrate(last, *cutter.premise())
    stretches = [opening]
    voice.turns(stretches, edit)
    return stretches


def seconds_of(stretches: Sequence[Stretch]) -> float:
    """About how long it takes to say."""
    return sum(seconds_to_say(line.text) for stretch in stretches for line in stretch.lines)


def seconds_to_say(text: str) -> float:
    wide = 0 if text.isascii() else width(text) - len(text)
    return _PAUSE + (len(text) - wide) / _LETTERS_A_SECOND + wide / _WIDE_A_SECOND


class _Voice:
    """The narrator of one cut, who explains nothing twice."""

    def __init__(self, cutter: Cutter[AnyLog]) -> None:
        self._cutter = cutter
        self._explained: set[int] = set()
        self._remarked: set[tuple[int, str]] = set()

    def narrate(self, seq: int | None, *texts: str) -> Iterator[Narration]:
        return (Narration(seq, self._cutter.as_heard(text)) for text in texts)

    def turns(self, stretches: list[Stretch], edit: Sequence[Passage]) -> None:
        for passage in edit:
            if not passage.hook:
                # Words that nobody sets up, such as last words, belong to the turn before them.
                if passage.lines() or stretches[-1].kind != "turn":
                    stretches.append(Stretch("turn", passage))
                stretches[-1].lines += self.passage(passage)

    def passage(self, passage: Passage) -> Iterator[Narration | Excerpt]:
        if passage.setup:
            start = min([passage.seq, *(excerpt.seq for excerpt in passage.excerpts)])
            yield from self.narrate(start, passage.setup.text)
        yield from self.excerpts(passage.excerpts)
        if passage.hook:
            yield from self.twists(passage)
        if passage.payoff:
            yield from self.narrate(passage.seq, passage.payoff.text)

    def excerpts(
        self, excerpts: Sequence[Excerpt], before: Excerpt | None = None
    ) -> Iterator[Narration | Excerpt]:
        cutter = self._cutter
        for seq, of_one_event in groupby(excerpts, key=lambda excerpt: excerpt.seq):
            together = list(of_one_event)
            for excerpt in together:
                lead = cutter.lead_in(excerpt)
                if before and before.seq == seq:
                    key = "lead.in_private" if excerpt.thought else "lead.aloud"
                    lead = cutter.say("lead.and" if before.thought == excerpt.thought else key)
                if not (before and runs_on(cutter.log, before, excerpt)):
                    yield from self.narrate(seq, lead)
                yield excerpt
                before = excerpt
            for excerpt in together:
                yield from self.notes(excerpt)

    def twists(self, hook: Passage) -> Iterator[Narration]:
        twists = (twist for excerpt in hook.excerpts for twist in self._cutter.twist(excerpt))
        return self.narrate(hook.seq, *dict.fromkeys(twists))

    def notes(self, excerpt: Excerpt) -> Iterator[Narration]:
        """Who was meant, and what the log says against it."""
        self._explained.add(self._cutter.seat_of(excerpt))
        glosses = self._cutter.glosses(excerpt)
        # A roll call is not worth explaining.
        new = [seat for seat in glosses if seat not in self._explained and len(glosses) <= 2]
        self._explained.update(new)
        remarks = self._cutter.afterwords(excerpt)
        remarks = [remark for remark in remarks if (excerpt.seq, remark) not in self._remarked]
        self._remarked |= {(excerpt.seq, remark) for remark in remarks}
        return self.narrate(excerpt.seq, *(glosses[seat] for seat in new), *remarks)
