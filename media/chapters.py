"""The one list of chapters that the page, the feed, the MP3 and the video share."""

from collections.abc import Sequence

from games.core.languages import Language
from games.core.records import Record
from games.logs import AnyLog
from media.hosts import host_of
from media.timeline import Timeline

SHORTEST_SECONDS = 10.0  # YouTube ignores a list with a shorter chapter.
MOST_CHAPTERS = 255  # ID3 counts them in one byte.


class Chapter(Record):
    title: str
    start: float
    end: float


def chapters_of(log: AnyLog, timeline: Timeline, language: Language) -> tuple[Chapter, ...]:
    """Its scenes, or a cut's sections, from 0:00 without gaps. Short ones join a neighbour."""
    host = host_of(log, language)
    scenes: list[tuple[str, float]] = []
    for cue in timeline.cues:
        if cue.section is not None and timeline.sections:
            title = timeline.sections[cue.section].title
        else:
            title = "" if cue.seq is None else host.chapter(cue.seq)
        if title and (not scenes or scenes[-1][0] != title):
            scenes.append((title, cue.start if scenes else 0.0))
    return joined(scenes, timeline.duration)


def joined(scenes: Sequence[tuple[str, float]], duration: float) -> tuple[Chapter, ...]:
    """Chapters from titles and their starts, with none too short and not too many."""
    shortest = SHORTEST_SECONDS
    if len(scenes) > MOST_CHAPTERS:
        shortest = max(shortest, duration / MOST_CHAPTERS)
    groups: list[list[tuple[str, float]]] = []
    for title, start in scenes:
        if groups and min(start - groups[-1][0][1], duration - start) < shortest:
            groups[-1].append((title, start))
        else:
            groups.append([(title, start)])

    ends = [*(group[0][1] for group in groups[1:]), duration]
    return tuple(
        Chapter(
            title=" – ".join(dict.fromkeys([group[0][0], group[-1][0]])), start=group[0][1], end=end
        )
        for group, end in zip(groups, ends, strict=False)
    )
