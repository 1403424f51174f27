"""When the picture changes within a shot: phrase by phrase, and as each vote lands."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from games.core.text import width
from media.covers.lettering import drawable
from media.sentences import phrase_ends
from media.video.cutting import Reel, Shot

# A time, and the fields of a beat that change then.
Change = tuple[float, dict[str, Any]]

# The widest phrase, in Latin letters, of a replay and of an edited cut.
_PHRASE, _EDITED_PHRASE = 48, 30
_SECONDS_A_STEP = 0.2
# How far a close-up's card still has to come in, frame by frame.
_ENTRANCE, _FRAME_SECONDS = (1.0, 0.3), 0.04


@dataclass(frozen=True)
class Beat:
    """One picture, from `start` until the next."""

    start: float
    shot: Shot
    # How many characters of the caption have been reached.
    heard: int
    # How many steps of the event are done, while some are still to come.
    landed: int | None = None
    entering: float = 0


def beats_of(reel: Reel, steps_of: Callable[[int], int]) -> Iterator[Beat]:
    """`steps_of` an event are, for one, its votes. They land when the narrator first tells it."""
    told: set[tuple[int | None, int]] = set()
    ends = [*(shot.start for shot in reel.shots[1:]), reel.duration]
    for before, shot, end in zip([None, *reel.shots], reel.shots, ends, strict=False):
        changes = list(_phrases(shot, _EDITED_PHRASE if reel.edited else _PHRASE))
        event = shot.cue.section, shot.seq
        if shot.seq and not (shot.announces or shot.close_on or event in told):
            told.add(event)
            changes += _landings(shot.start, end, steps_of(shot.seq))
        if reel.edited and shot.cue.seat and before and _turn(before) != _turn(shot):
            for frame, left in enumerate([*_ENTRANCE, 0]):
                changes.append((shot.start + frame * _FRAME_SECONDS, {"entering": left}))
        beat = Beat(shot.start, shot, 0)
        for at, change in sorted(changes, key=lambda change: change[0]):
            if at >= end:
                break
            if at > beat.start:
                yield beat
            beat = replace(beat, start=at, **change)
        yield beat


def _turn(shot: Shot) -> tuple[int | None, bool]:
    return shot.cue.seat, shot.cue.thought


def _phrases(shot: Shot, most: int) -> Iterator[Change]:
    """Voices give no times for words, so a phrase gets its share of the sentence's."""
    cue, text, reached = shot.cue, drawable(shot.cue.text), 0
    for end in phrase_ends(text, most):
        share = width(text[:reached]) / width(text)
        at = cue.start + shot.shift + share * (cue.end - cue.start)
        yield (at if reached else shot.start), {"heard": end}
        reached = end


def _landings(start: float, end: float, steps: int) -> Iterator[Change]:
    if steps > 1:
        each = min(_SECONDS_A_STEP, (end - start) * 0.6 / steps)
        for step in range(steps + 1):
            yield start + step * each, {"landed": step + 1 if step < steps else None}
