"""Which stretches of a replay a video plays, and what is on screen during each."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.core.languages import DEFAULT_LANGUAGE, Language
from games.logs import AnyLog
from media.chapters import Chapter, chapters_of, joined
from media.hosts import host_of
from media.timeline import Cue, Timeline

Span = tuple[float, float]

# Silence before each stretch of the highlights, and after the last.
GAP_SECONDS, END_SECONDS = 0.6, 2.0


@dataclass(frozen=True)
class Excerpt:
    """A highlight, and the stretches of the timeline that tell it."""

    icon: str
    caption: str
    spans: tuple[Span, ...]


@dataclass(frozen=True)
class Shot:
    """One still, from `start` in the video until the next. At event 0 it shows the cover."""

    start: float
    seq: int
    cue: Cue
    excerpt: Excerpt | None
    # The cue only announces a scene, such as a night, so its event has not happened yet.
    announces: bool = False


@dataclass(frozen=True)
class Cut:
    shots: Sequence[Shot]
    # Each stretch of the audio, with the time in the video at which it starts.
    sound: Sequence[tuple[float, Span]]
    chapters: Sequence[Chapter]
    duration: float


def whole_cut(
    log: AnyLog, timeline: Timeline, excerpts: Sequence[Excerpt], language: Language
) -> Cut:
    return Cut(
        shots=_shots(log, timeline, excerpts),
        sound=[(0, (0, timeline.duration))],
        chapters=chapters_of(log, timeline, language),
        duration=timeline.duration,
    )


def highlights_cut(log: AnyLog, timeline: Timeline, excerpts: Sequence[Excerpt]) -> Cut:
    """The spoken disclosure over the cover, and then each highlight's sentences, once."""
    everything = _shots(log, timeline, excerpts)
    disclosure = max(index for index, shot in enumerate(everything) if not shot.seq)
    shots: list[Shot] = []
    sound: list[tuple[float, Span]] = []
    scenes: list[tuple[str, float]] = []
    clock, previous = 0.0, None
    for index, shot in enumerate(everything):
        if not shot.excerpt and index != disclosure:
            continue
        cue = shot.cue
        # Within a stretch its own pause is kept, with whatever sounds in it.
        follows = previous == index - 1
        since = everything[index - 1].cue.end if follows else cue.start
        heard_at = clock if follows else clock + GAP_SECONDS
        start = heard_at + cue.start - since if follows else clock
        sound.append((heard_at, (since, cue.end)))
        if shot.excerpt and (not shots or shots[-1].excerpt != shot.excerpt):
            scenes.append((shot.excerpt.caption, round(start, 3) if scenes else 0.0))
        shots.append(Shot(start, shot.seq, cue, shot.excerpt, shot.announces))
        clock, previous = heard_at + cue.end - since, index
    duration = round(clock + END_SECONDS, 3)
    return Cut(shots, sound, joined(scenes, duration), duration)


def _shots(log: AnyLog, timeline: Timeline, excerpts: Sequence[Excerpt]) -> list[Shot]:
    shots: list[Shot] = []
    host = host_of(log, DEFAULT_LANGUAGE)  # Any language tells its scenes apart.
    seq, scene = 0, None
    for cue in timeline.cues:
        announces = False
        if cue.seq is not None:
            seq, setting = cue.seq, host.setting(cue.seq)
            announces, scene = scene != setting, setting
        # Where highlights overlap, the later one takes over.
        telling = (e for e in reversed(excerpts) if any(a <= cue.start < b for a, b in e.spans))
        shots.append(Shot(cue.start if shots else 0, seq, cue, next(telling, None), announces))
    return shots
