"""The edit that is played: the story's own if it has one, and otherwise code's."""

from collections.abc import Collection

from games.logs import AnyLog
from summaries.cuts.excerpts import may_be_heard, sentences_of
from summaries.story import Highlight, Passage, Story


def episode_edit(log: AnyLog, story: Story, hidden: Collection[int] = ()) -> list[Passage]:
    edit = story.edit or [_passage(log, highlight) for highlight in story.highlights]
    return [_heard(log, passage, hidden) for passage in edit]


def short_edit(
    log: AnyLog, story: Story, highlight: Highlight, hidden: Collection[int] = ()
) -> list[Passage]:
    return [_heard(log, _passage(log, highlight), hidden)]


def _passage(log: AnyLog, highlight: Highlight) -> Passage:
    spoken = [seq for seq in range(1, highlight.seq + 1) if sentences_of(log, seq, False)][-1:]
    excerpts = [e for seq in spoken for t in (False, True) for e in sentences_of(log, seq, t)[-2:]]
    return Passage(seq=highlight.seq, excerpts=tuple(excerpts), payoff=highlight.caption)


def _heard(log: AnyLog, passage: Passage, hidden: Collection[int]) -> Passage:
    excerpts = tuple(each for each in passage.excerpts if may_be_heard(log, each, hidden))
    return passage.model_copy(update={"excerpts": excerpts})
