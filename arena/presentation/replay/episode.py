"""The episode as the player reads it: a second timeline over the replay's events."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import Any

from arena.presentation.labels import moment_icon
from media.timeline import Timeline
from summaries.story import Highlight

_PHASE_ICONS = {"night": "moon", "day": "sun"}


def staged_cues(timeline: Timeline, phase_of: Callable[[int], str]) -> list[dict[str, Any]]:
    """Each has an event for the stage to show. The table is introduced before the first."""
    cues, seq = [], 0
    for cue in timeline.cues:
        if cue.section is not None and timeline.sections[cue.section].kind == "table":
            seq = 0
        elif cue.seq is not None:
            seq = cue.seq
        cues.append({**cue.model_dump(), "seq": seq, "phase": phase_of(seq) if seq else None})
    return cues


def markers(
    timeline: Timeline, highlights: Sequence[Highlight], phase_of: Callable[[int], str]
) -> Iterator[dict[str, Any]]:
    """One for each turn and for the result, with the sign of its highlight or else of its time."""
    for section, start, end in timeline.timed_sections():
        if section.kind not in ("turn", "result") or section.seq is None:
            continue
        told = (moment_icon(h.kind) for h in highlights if h.seq <= section.seq <= h.last_seq)
        plain = _PHASE_ICONS.get(phase_of(section.seq), "spark")
        yield {
            "seq": section.seq,
            "start": start,
            "spans": [(start, end)],
            "icon": "trophy" if section.kind == "result" else next(told, plain),
            "label": section.title,
            "caption": section.caption,
        }


def curve_over(
    cues: Sequence[dict[str, Any]], curve: Sequence[tuple[int, float]]
) -> list[tuple[float, float]]:
    """A curve by event, in the episode's time. It goes back after the hook."""

    def level(cue: dict[str, Any]) -> float:
        return next((at for seq, at in reversed(curve) if seq <= cue["seq"]), 0.5)

    return [(next(run)["start"], at) for at, run in groupby(cues, level)] if curve else []
