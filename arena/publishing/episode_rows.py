"""The episode's edit as the flat list of rows that editors work on."""

from collections.abc import Iterable, Iterator, Sequence

from django.utils.translation import gettext_lazy as _

from arena.publishing.content import Content
from games.logs import AnyLog
from summaries.cuts.edits import episode_edit, passage_of
from summaries.kinds import telling_of
from summaries.story import Excerpt, Line, Passage

ROW_KINDS = {
    "words": _("A player's words"),
    "hook": _("A player's words, as the opening"),
    "setup": _("The narrator opens a turn"),
    "payoff": _("The narrator closes a turn"),
}
Row = tuple[str, Line | Excerpt]


def edit_in(log: AnyLog, content: Content) -> tuple[Passage, ...]:
    """Its own, or else code's. A stored edit keeps its hidden words, for they may come back."""
    story = content.story
    return story.edit or tuple(episode_edit(telling_of(log).cutter(), story, content.hidden))


def rows_of(edit: Iterable[Passage]) -> Iterator[Row]:
    for passage in edit:
        if passage.setup:
            yield "setup", passage.setup
        yield from (("hook" if passage.hook else "words", each) for each in passage.excerpts)
        if passage.payoff:
            yield "payoff", passage.payoff


def edit_of(log: AnyLog, rows: Sequence[Row]) -> tuple[Passage, ...]:
    hook = tuple(said for kind, said in rows if kind == "hook" and isinstance(said, Excerpt))
    opening = [Passage(seq=hook[0].seq, excerpts=hook, hook=True)] if hook else []
    return (*opening, *filter(None, _turns(log, [row for row in rows if row[0] != "hook"])))


def _turns(log: AnyLog, rows: Sequence[Row]) -> Iterator[Passage | None]:
    setup: Line | None = None
    excerpts: list[Excerpt] = []
    for kind, said in rows:
        if isinstance(said, Excerpt):
            excerpts.append(said)
        else:
            yield passage_of(log, setup, excerpts, said if kind == "payoff" else None)
            setup, excerpts = said if kind == "setup" else None, []
    yield passage_of(log, setup, excerpts, None)
