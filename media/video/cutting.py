"""Which stretches of a replay a video plays, and what is on screen during each."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from games.core.languages import DEFAULT_LANGUAGE, Language
from games.core.text import width
from games.logs import AnyLog
from media.chapters import Chapter, chapters_of, joined
from media.cuts import Section
from media.hosts import host_of
from media.timeline import Cue, Timeline
from media.video.room import WIDE, Frame

Span = tuple[float, float]

# Silence before each stretch of the highlights, and after the last.
GAP_SECONDS, END_SECONDS = 0.6, 2.0
# The most that a close-up shows at once of what a player says, in Latin letters.
_PAGE_WIDTH = 170


@dataclass(frozen=True)
class Moment:
    """A highlight, and the stretches of the timeline that tell it."""

    icon: str
    caption: str
    spans: tuple[Span, ...]


@dataclass(frozen=True)
class Shot:
    """One caption, from `start` in the video until the next. At event 0 it shows the cover."""

    start: float
    seq: int
    cue: Cue
    moment: Moment | None = None
    # The cue only announces a scene, such as a night, so its event has not happened yet.
    announces: bool = False
    # The game is over, and its best player is named.
    closing: bool = False
    # From the cue's times to the video's.
    shift: float = 0
    # In a close-up: the speaker's public words and private ones. The cue is among them.
    said: tuple[Cue, ...] = ()
    thought: tuple[Cue, ...] = ()


@dataclass(frozen=True)
class Reel:
    shots: Sequence[Shot]
    # Each stretch of the audio, with the time in the video at which it starts.
    sound: Sequence[tuple[float, Span]]
    chapters: Sequence[Chapter]
    duration: float
    frame: Frame = WIDE
    # An episode or a short, which is brief enough to afford more movement.
    edited: bool = False
    # Above an upright picture.
    headline: str = ""


def whole_reel(
    log: AnyLog,
    timeline: Timeline,
    moments: Sequence[Moment],
    thoughts: Mapping[int, str],
    language: Language,
) -> Reel:
    return Reel(
        shots=_shots(log, timeline, moments, thoughts),
        sound=[(0, (0, timeline.duration))],
        chapters=chapters_of(log, timeline, language),
        duration=timeline.duration,
    )


def highlights_reel(
    log: AnyLog, timeline: Timeline, moments: Sequence[Moment], thoughts: Mapping[int, str]
) -> Reel:
    """The spoken disclosure over the cover, and then each highlight's sentences, once."""
    everything = _shots(log, timeline, moments, thoughts)
    disclosure = max(index for index, shot in enumerate(everything) if not shot.seq)
    shots: list[Shot] = []
    sound: list[tuple[float, Span]] = []
    scenes: list[tuple[str, float]] = []
    clock, previous = 0.0, None
    for index, shot in enumerate(everything):
        if not shot.moment and index != disclosure:
            continue
        cue = shot.cue
        # Within a stretch its own pause is kept, with whatever sounds in it.
        follows = previous == index - 1
        since = everything[index - 1].cue.end if follows else cue.start
        heard_at = clock if follows else clock + GAP_SECONDS
        start = heard_at + cue.start - since if follows else clock
        sound.append((heard_at, (since, cue.end)))
        if shot.moment and (not shots or shots[-1].moment != shot.moment):
            scenes.append((shot.moment.caption, round(start, 3) if scenes else 0.0))
        shots.append(replace(shot, start=start, shift=heard_at - since))
        clock, previous = heard_at + cue.end - since, index
    duration = round(clock + END_SECONDS, 3)
    return Reel(shots, sound, joined(scenes, duration), duration)


def cut_reel(sections: Sequence[Section], timeline: Timeline, frame: Frame) -> Reel:
    """An episode or a short: players in close-up, and the table while the narrator speaks."""
    shots: list[Shot] = []
    scenes: list[tuple[str, float]] = []
    for place, cues in groupby(timeline.cues, key=lambda cue: cue.section or 0):
        told = list(_section_shots(sections[place], list(cues)))
        if (title := sections[place].title) and (not scenes or scenes[-1][0] != title):
            scenes.append((title, told[0].start if scenes else 0.0))
        shots += told
    shots[0] = replace(shots[0], start=0)
    whole = timeline.duration
    return Reel(shots, [(0, (0, whole))], joined(scenes, whole), whole, frame, edited=True)


def _section_shots(section: Section, cues: Sequence[Cue]) -> Iterator[Shot]:
    # What each seat last said and last thought.
    pages: dict[tuple[int, bool], tuple[Cue, ...]] = {}
    last_words = max((cue.start for cue in cues if cue.seat), default=-1.0)
    for (seq, seat, thought), run in groupby(cues, key=lambda c: (c.seq, c.seat, c.thought)):
        if seq and seat:
            for page in _pages(list(run)):
                pages[seat, thought] = page
                said, kept = (pages.get((seat, private), ()) for private in (False, True))
                yield from (Shot(cue.start, seq, cue, said=said, thought=kept) for cue in page)
            continue
        for cue in run:
            # Until the players have spoken, the narrator only sets the scene.
            early = section.seq is None or cue.start < last_words
            closing = section.kind == "result" and cue is not cues[0]
            yield Shot(cue.start, seq or section.seq or 1, cue, None, early, closing)


def _pages(cues: Sequence[Cue]) -> list[tuple[Cue, ...]]:
    pages: list[tuple[Cue, ...]] = []
    for cue in cues:
        if pages and sum(width(each.text) for each in (*pages[-1], cue)) <= _PAGE_WIDTH:
            pages[-1] += (cue,)
        else:
            pages.append((cue,))
    return pages


def _shots(
    log: AnyLog, timeline: Timeline, moments: Sequence[Moment], thoughts: Mapping[int, str]
) -> list[Shot]:
    """`thoughts` are shown beside the speeches that have their numbers."""
    shots: list[Shot] = []
    host = host_of(log, DEFAULT_LANGUAGE)  # Any language tells its scenes apart.
    seq, scene = 0, None
    for cue in timeline.cues:
        announces = False
        if cue.seq is not None:
            seq, setting = cue.seq, host.setting(cue.seq)
            announces, scene = scene != setting, setting
        # Where highlights overlap, the later one takes over.
        telling = (e for e in reversed(moments) if any(a <= cue.start < b for a, b in e.spans))
        closing = cue.seq is None and seq > 0
        shot = Shot(cue.start if shots else 0, seq, cue, next(telling, None), announces, closing)
        if cue.seat and seq in thoughts:
            thought = Cue(seq=seq, seat=cue.seat, text=thoughts[seq], start=0, end=0, thought=True)
            shot = replace(shot, said=(cue,), thought=(thought,))
        shots.append(shot)
    return shots
