"""Which stretches of a replay a video plays, and what is on screen during each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from math import inf

from games.core.languages import DEFAULT_LANGUAGE, Language
from games.core.text import width
from games.logs import AnyLog
from media.chapters import Chapter, chapters_of, joined
from media.hosts import host_of
from media.script import reading_seconds
from media.sentences import sentences
from media.timeline import Cue, Section, Timeline
from media.video.room import WIDE, Frame
from summaries.kinds import telling_of

Span = tuple[float, float]

# Silence before each stretch of the highlights, and after the last.
GAP_SECONDS, END_SECONDS = 0.6, 2.0
# The most that a close-up shows at once of what a player says, in Latin letters.
_PAGE_WIDTH = 170
# After an episode's hook, the cover stays for the lines that begin within this time.
_COVER_SECONDS = 3.0
# A close-up outlasts its player's last words by this, or until the narrator's caption ends.
_REMARK_SECONDS = 5.0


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
    # In a close-up: the speaker's public words and private ones.
    said: Sequence[Cue] = ()
    thought: Sequence[Cue] = ()

    @property
    def close_on(self) -> int | None:
        """The seat that is in close-up, if one is."""
        return next((cue.seat for cue in (*self.said, *self.thought)), None)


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
    language: Language,
) -> Reel:
    return Reel(
        shots=_shots(log, timeline, moments),
        sound=[(0, (0, timeline.duration))],
        chapters=chapters_of(log, timeline, language),
        duration=timeline.duration,
    )


def highlights_reel(log: AnyLog, timeline: Timeline, moments: Sequence[Moment]) -> Reel:
    """The spoken disclosure over the cover, and then each highlight's sentences, once."""
    everything = _shots(log, timeline, moments)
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
    """The narrator leads in at the table, and remarks on a player's words beside them."""
    last_words = {cue.seq: cue.start for cue in cues if cue.seat}
    payoff = _payoff(section, cues, last_words.get(section.seq, 0))
    pages = {cue: page for page in _pages(cues) for cue in page}
    last_heard = {cue.seq: cue.end for cue in cues if cue.seat}
    close: Shot | None = None
    for cue in cues:
        on_cover = section.kind == "table" and cue.start < cues[0].start + _COVER_SECONDS
        seq = 0 if on_cover else cue.seq or section.seq or 1
        stale = cue.start > last_heard.get(seq, 0) + _REMARK_SECONDS
        if close and (close.seq != seq or stale or (seq == section.seq and cue.start >= payoff)):
            close = None
        if cue.seat:
            close = close or Shot(cue.start, seq, cue)
            close = (
                replace(close, thought=pages[cue])
                if cue.thought
                else replace(close, said=pages[cue])
            )
        if close:
            yield replace(close, start=cue.start, cue=cue)
            continue
        leads_in = cue.seq is None or cue.start < last_words.get(seq, 0)
        early = leads_in or (seq == section.seq and cue.start < payoff)
        closing = section.kind == "result" and cue is not cues[0]
        yield Shot(cue.start, seq, cue, announces=early, closing=closing)


def _payoff(section: Section, cues: Sequence[Cue], after: float) -> float:
    """When the narrator begins to tell what a section has led to. A hook leads to nothing."""
    telling = [
        cue for cue in cues if cue.seq == section.seq and cue.start >= after and not cue.seat
    ]
    if section.kind == "hook" or not telling:
        return inf
    return next((cue for cue in telling if cue.text[:-1] in section.caption), telling[-1]).start


def _pages(cues: Sequence[Cue]) -> list[list[Cue]]:
    """Players' words, in runs that each fill a card."""
    pages: list[list[Cue]] = []
    for (_, seat, _), run in groupby(cues, key=lambda cue: (cue.seq, cue.seat, cue.thought)):
        used = inf
        for cue in run if seat else ():
            used += width(cue.text)
            if used > _PAGE_WIDTH:
                pages.append([])
                used = width(cue.text)
            pages[-1].append(cue)
    return pages


def _shots(log: AnyLog, timeline: Timeline, moments: Sequence[Moment]) -> list[Shot]:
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
        shots.append(
            Shot(cue.start if shots else 0, seq, cue, next(telling, None), announces, closing)
        )
    return list(_with_thoughts(log, shots))


def _with_thoughts(log: AnyLog, shots: Sequence[Shot]) -> Iterator[Shot]:
    """Where a cut would set a thought against a player's words, it is shown until it is read.

    A hidden speech has no cue of its player's, so its thought is never shown.
    """
    pairs = {p.seq: p.excerpts for p in telling_of(log).cutter().picks if p.excerpts[1:]}
    beside: list[Cue] = []
    for shot in shots:
        cue = shot.cue
        said, private = pairs.get(shot.seq) or (None, None)
        if cue.seat and said and private and _letters(said.text).startswith(_letters(cue.text)):
            del pairs[shot.seq]
            read = {"thought": True, "quote": None, "end": cue.end + reading_seconds(private.text)}
            beside = [
                cue.model_copy(update={"text": text, **read}) for text in sentences(private.text)
            ]
        if beside and cue.seat and cue.seq == beside[0].seq and cue.start < beside[0].end:
            shot = replace(shot, said=[cue], thought=beside)
        yield shot


def _letters(text: str) -> str:
    """A caption has lost its Markdown, and may have other quotation marks."""
    return "".join(filter(str.isalnum, text))
