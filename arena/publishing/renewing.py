"""Take a part of a newly written story into what an editor has worked on."""

from collections.abc import Sequence
from typing import Any, Literal

from arena.publishing.content import Content
from games.logs import AnyLog
from summaries.cuts.edits import episode_edit
from summaries.kinds import telling_of
from summaries.merging import place_in_time
from summaries.story import OWN_KIND, Highlight, Line, Passage, Story

Part = Literal["title", "summary", "highlights", "mvp", "edit"]


def renewed(log: AnyLog, content: Content, fresh: Story, part: Part) -> Content:
    """One part from a newly generated story. What an editor wrote in that part stays."""
    story = content.story
    if part == "title":
        offered = (fresh.title, *fresh.other_titles)
        title = story.title if _is_edited(story.title) else fresh.title
        parts: dict[str, Any] = {
            "title": title,
            "other_titles": tuple(other for other in offered if other != title),
        }
    elif part == "summary":
        own = list(filter(_is_edited, story.summary))
        retold = {line.events for line in own}
        summary = tuple(line for line in fresh.summary if line.events not in retold)
        for line in own:
            summary = with_sentence(log, summary, line)
        parts = {"summary": summary}
    elif part == "highlights":
        parts = {"highlights": _renewed_highlights(story.highlights, fresh.highlights)}
    elif part == "edit":
        parts = {"edit": _renewed_edit(log, story, fresh)}
    else:
        parts = {"mvp": story.mvp if story.mvp and _is_edited(story.mvp.reason) else fresh.mvp}
    parts["writer"] = fresh.writer or story.writer
    return content.model_copy(update={"story": story.model_copy(update=parts)})


def with_sentence(log: AnyLog, summary: Sequence[Line], line: Line) -> tuple[Line, ...]:
    """The summary with one more sentence, at its place in time."""
    time = place_in_time(log, line)
    later = (n for n, other in enumerate(summary) if place_in_time(log, other) > time)
    place = next(later, len(summary))
    return (*summary[:place], line, *summary[place:])


def _renewed_highlights(
    old: Sequence[Highlight], fresh: Sequence[Highlight]
) -> tuple[Highlight, ...]:
    """One that an editor reworded or moved stays, and its moment does not come a second time."""
    found = {(h.seq, h.kind) for h in fresh}
    # The last writer's own choices make way for the new one's.
    found |= {(h.seq, OWN_KIND) for h in old if h.seq in h.caption.events}
    kept = [h for h in old if _is_edited(h.caption) or (h.seq, h.kind) not in found]
    places, told = {h.seq for h in kept}, {h.caption.events for h in kept}
    others = [h for h in fresh if h.seq not in places and h.caption.events not in told]
    others = [h for h in others if all(h.caption.text != k.caption.text for k in kept)]
    return tuple(sorted(kept + others, key=lambda highlight: highlight.seq))


def _renewed_edit(log: AnyLog, story: Story, fresh: Story) -> tuple[Passage, ...]:
    """A turn that an editor narrated stays, in the place of the new ones of its time."""
    own = [passage for passage in story.edit if any(map(_is_edited, passage.lines()))]
    if not own:
        return fresh.edit
    cutter = telling_of(log).cutter()
    told = {cutter.period(passage.seq) for passage in own}
    new = [p for p in episode_edit(cutter, fresh) if p.hook or cutter.period(p.seq) not in told]
    return tuple(sorted(own + new, key=lambda passage: (not passage.hook, passage.seq)))


def _is_edited(line: Line) -> bool:
    return line.author == "editor"
