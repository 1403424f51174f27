"""The story that may go out without an editor: the writer's sound lines, and facts for the gaps."""

from collections.abc import Set
from itertools import groupby

from games.logs import AnyLog
from games.werewolf.moments.ranking import MAX_HIGHLIGHTS
from summaries.kinds import telling_of
from summaries.story import OWN_KIND, Highlight, Line, Passage, Story


def merged(log: AnyLog, draft: Story, facts: Story, sound: Set[str]) -> Story:
    """`sound` holds the keys of the draft's lines that may be published."""
    titles = [title for title in (draft.title, *draft.other_titles) if title.key in sound]
    title, *other_titles = titles or (facts.title, *facts.other_titles)
    return Story(
        language=draft.language,
        title=title,
        other_titles=tuple(other_titles),
        summary=_summary(log, draft, facts, sound),
        highlights=_highlights(draft, facts, sound),
        mvp=draft.mvp if draft.mvp and draft.mvp.reason.key in sound else facts.mvp,
        writer=draft.writer,
        edit=_edit(log, draft, sound),
    )


def place_in_time(log: AnyLog, line: Line) -> tuple[float, bool]:
    """Where a sentence stands in a summary: at its latest event, and the result last of all."""
    return max(_times(log, line), default=(0, False))


def _times(log: AnyLog, line: Line) -> set[tuple[float, bool]]:
    telling, end = telling_of(log), log.outcome.seq
    cited = (event.seq for event in log.events if event.seq in line.events)
    return {telling.time_of(seq) if seq < end else (float("inf"), True) for seq in cited}


def _summary(log: AnyLog, draft: Story, facts: Story, sound: Set[str]) -> tuple[Line, ...]:
    kept = [line for line in draft.summary if line.key in sound]
    if not kept:
        return facts.summary
    lineup, *course, result = facts.summary
    told = {time for line in kept for time in _times(log, line)}
    # A writer may pass over a night or a day, but never over the result.
    spare = [*course, result] if len(kept) < len(draft.summary) else [result]
    fillers = [line for line in spare if place_in_time(log, line) not in told]
    opened = draft.summary[0].key in sound or any(line.events == lineup.events for line in kept)
    opening = [] if opened else [lineup]
    return (*opening, *sorted([*kept, *fillers], key=lambda line: place_in_time(log, line)))


def _highlights(draft: Story, facts: Story, sound: Set[str]) -> tuple[Highlight, ...]:
    chosen = [highlight for highlight in draft.highlights if highlight.caption.key in sound]
    # From the end, so that the last blow always finds room.
    for spare in reversed(facts.highlights):
        clash = any(spare.seq <= other.last_seq and other.seq <= spare.last_seq for other in chosen)
        if not clash and sum(other.kind != OWN_KIND for other in chosen) < MAX_HIGHLIGHTS:
            chosen.append(spare)
    return tuple(sorted(chosen, key=lambda highlight: highlight.seq))


def _edit(log: AnyLog, draft: Story, sound: Set[str]) -> tuple[Passage, ...]:
    """Code's words open and close a night, day or round where the writer's failed."""
    lines = [line for passage in draft.edit for line in passage.lines()]
    if not (failed := {line.key: None for line in lines if line.key not in sound}):
        return draft.edit
    if all(line.key in failed for line in lines):
        return ()
    cutter = telling_of(log).cutter()
    spare = {cutter.period(turn.seq): turn for turn in cutter.outline}
    edit = [passage for passage in draft.edit if passage.hook]
    turns = (passage for passage in draft.edit if not passage.hook)
    for when, together in groupby(turns, key=lambda passage: cutter.period(passage.seq)):
        written = list(together)
        kept = [passage.reworded(failed) for passage in written]
        if code := spare.get(when):
            if written[0].setup != kept[0].setup:
                kept[0] = kept[0].model_copy(update={"setup": code.setup})
            if written[-1].payoff != kept[-1].payoff:
                kept[-1] = kept[-1].model_copy(update={"payoff": code.payoff, "seq": code.seq})
        edit += [passage for passage in kept if passage.excerpts or passage.lines()]
    return tuple(edit)
