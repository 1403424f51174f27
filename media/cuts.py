"""What is said in an episode or a short, by whom and in what order."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from games.core.errors import WolfcastError
from games.debate.events import Quote
from games.logs import AnyLog
from media.hosts import host_of
from media.hosts.host import Sound
from media.script import BETWEEN_SCENES, Utterance, captioned, notices, speech, timed_for_reading
from media.sentences import as_sentence
from media.timeline import QuoteCheck, Section, Timeline
from media.word_files import LABELS
from summaries.cuts.cutter import Cutter
from summaries.cuts.edits import best_highlight, episode_edit, short_edit
from summaries.cuts.excerpts import pieces_of
from summaries.cuts.running_order import Narration, Stretch, episode_order, short_order
from summaries.kinds import telling_of
from summaries.story import Excerpt, Story


@dataclass(frozen=True)
class Cut:
    """Its events are not in order, since a hook looks ahead: go by each line's `section`."""

    sections: tuple[Section, ...]
    script: tuple[Utterance, ...]

    def reading_timeline(self) -> Timeline:
        return timed_for_reading(self.script).model_copy(update={"sections": self.sections})


def episode_of(log: AnyLog, story: Story, hidden: Collection[int] = ()) -> Cut:
    cutter = telling_of(log).cutter()
    stretches = episode_order(cutter, story, episode_edit(cutter, story, hidden))
    table = next(stretch for stretch in stretches if stretch.kind == "table")
    table.lines.insert(0, Narration(None, host_of(log, cutter.language).welcome()))
    table.lines += _notices(cutter, None)
    return _cut(cutter, stretches)


def short_of(log: AnyLog, story: Story, hidden: Collection[int] = (), at: int | None = None) -> Cut:
    """Of the highlight whose marker stands at event `at`, or else of the best one."""
    cutter = telling_of(log).cutter()
    if at is None:
        highlight = best_highlight(cutter, story, hidden)
    else:
        highlight = next((h for h in story.highlights if h.seq == at), None)
    if highlight is None:
        raise WolfcastError("the match has no such highlight to make a short of", "no_highlight")
    stretches = short_order(cutter, short_edit(cutter, highlight, hidden))
    stretches[-1].lines += _notices(cutter, stretches[-1].lines[-1].seq)
    return _cut(cutter, stretches)


def _notices(cutter: Cutter[AnyLog], seq: int | None) -> list[Narration]:
    return [Narration(seq, text) for text in notices(cutter.log, cutter.language)]


def _cut(cutter: Cutter[AnyLog], stretches: Sequence[Stretch]) -> Cut:
    sections = tuple(_section(cutter, stretch) for stretch in stretches)
    script: list[Utterance] = []
    for place, stretch in enumerate(stretches):
        lines = [said for line in stretch.lines for said in _said(cutter, line)]
        if lines and script:
            lines[0] = replace(lines[0], pause=BETWEEN_SCENES, sound=_sound(cutter, stretch))
        script += [replace(line, section=place) for line in lines]
    return Cut(sections, tuple(script))


def _section(cutter: Cutter[AnyLog], stretch: Stretch) -> Section:
    log, language, passage = cutter.log, cutter.language, stretch.passage
    if passage is None:
        seq = log.outcome.seq if stretch.kind == "result" else None
        caption = stretch.lines[0].text if seq else ""
        return Section(stretch.kind, LABELS.say(stretch.kind, language), seq, caption)
    title = LABELS.say("hook", language)
    if stretch.kind == "turn":
        title = host_of(log, language).chapter(_start(cutter, passage.seq))
    caption = "".join(cutter.as_heard(line.text) for line in passage.lines()[-1:])
    return Section(stretch.kind, title, passage.seq, caption)


def _start(cutter: Cutter[AnyLog], seq: int) -> int:
    """The first event of a night, day or round. A night's last ones are logged by day."""
    return next(e.seq for e in cutter.log.events if cutter.period(e.seq) == cutter.period(seq))


def _sound(cutter: Cutter[AnyLog], stretch: Stretch) -> Sound | None:
    host = host_of(cutter.log, cutter.language)
    if stretch.kind == "turn" and stretch.passage and stretch.passage.setup:
        return host.setting(_start(cutter, stretch.passage.seq)).sound
    return host.tell(cutter.log.outcome.seq).sound if stretch.kind == "result" else None


def _said(cutter: Cutter[AnyLog], line: Narration | Excerpt) -> Iterator[Utterance]:
    if isinstance(line, Narration):
        leads_in = line.text.endswith((":", "："))
        text = line.text if leads_in else as_sentence(line.text, cutter.language)
        return captioned(line.seq, None, text)
    said = speech(line.seq, cutter.seat_of(line), list(map(_checked, pieces_of(cutter.log, line))))
    return (replace(each, thought=line.thought) for each in said)


def _checked(piece: str | Quote) -> tuple[str, QuoteCheck | None]:
    if isinstance(piece, Quote):
        return piece.text, "verified" if piece.verified else "false"
    return piece, None
