"""What is said in an episode or a short, by whom and in what order."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace

from games.core.errors import WolfcastError
from games.logs import AnyLog
from media.hosts import host_of
from media.script import Utterance, captioned, timed_for_reading
from media.timeline import Section, Timeline
from summaries.cuts.edits import episode_edit, short_edit
from summaries.story import Passage, Story


@dataclass(frozen=True)
class Cut:
    """Its events are not in order, since a hook looks ahead: go by each line's `section`."""

    sections: tuple[Section, ...]
    script: tuple[Utterance, ...]

    def reading_timeline(self) -> Timeline:
        return timed_for_reading(self.script).model_copy(update={"sections": self.sections})


def episode_of(log: AnyLog, story: Story, hidden: Collection[int] = ()) -> Cut:
    host = host_of(log, story.language)
    end = log.outcome.seq
    table = captioned(None, None, "\n".join(host.introduction(story)))
    result = captioned(end, None, "\n".join([host.tell(end).narration, *host.closing(story)]))
    turns = [_turn(log, story, passage) for passage in episode_edit(log, story, hidden)]
    ending = Section("result", host.chapter(end), end)
    return _joined([(Section("table", ""), table), *turns, (ending, result)])


def short_of(log: AnyLog, story: Story, hidden: Collection[int] = (), at: int | None = None) -> Cut:
    """Of the highlight whose marker stands at event `at`, or else of the best one."""
    highlight = next((h for h in story.highlights if at in (None, h.seq)), None)
    if highlight is None:
        raise WolfcastError(f"There is no highlight at event {at}.")
    return _joined(_turn(log, story, each) for each in short_edit(log, story, highlight, hidden))


def _turn(log: AnyLog, story: Story, passage: Passage) -> tuple[Section, Iterator[Utterance]]:
    def lines() -> Iterator[Utterance]:
        for each in passage.excerpts:
            said = captioned(each.seq, getattr(log.event(each.seq), "seat", None), each.text)
            yield from (replace(line, thought=each.thought) for line in said)
        yield from captioned(passage.seq, None, caption)

    caption = " ".join(line.text for line in passage.lines())
    title = host_of(log, story.language).chapter(passage.seq)
    return Section("turn", title, passage.seq, caption), lines()


def _joined(parts: Iterable[tuple[Section, Iterable[Utterance]]]) -> Cut:
    sections: list[Section] = []
    script: list[Utterance] = []
    for section, lines in parts:
        script += [replace(line, section=len(sections)) for line in lines]
        sections.append(section)
    return Cut(tuple(sections), tuple(script))
