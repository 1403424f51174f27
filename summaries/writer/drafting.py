"""Ask the writer for a story, and once more for the lines that failed the fact check."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any

from games.actions.calling import Question
from games.core.languages import TRAITS
from games.core.records import printable
from games.llm.messages import Message, UnusableReply
from games.llm.schemas import one_of, strict_object
from games.models import Contestant, Game
from summaries.evidence import plain_words
from summaries.factcheck.clauses import marked, seats_in
from summaries.merging import place_in_time
from summaries.prompting import messages
from summaries.story import OWN_KIND, Highlight, Line, Mvp, Story
from summaries.writer.brief import BaseBrief
from summaries.writer.replies import entries, object_with, whole_number

MAX_TITLES, MAX_SENTENCES, MAX_OWN_HIGHLIGHTS, MAX_CITED = 5, 8, 3, 12
# In characters: far above what the prompt asks for, so that only a runaway line is lost.
LONGEST_TITLE, LONGEST_LINE = 100, 400

LINE: dict[str, Any] = {
    "events": {"type": "array", "items": {"type": "integer"}, "maxItems": MAX_CITED},
    "text": {"type": "string"},
}
_CITATION = re.compile(r"\s*[\[【]#?\d+(?:\s*[,，、–-]\s*#?\d+)*[\]】]")


@dataclass(frozen=True)
class Doubt:
    """Why a line failed. One that is not refuted keeps its words, and may cite more."""

    refuted: bool
    reason: str


def story_question(game: Game, writer: Contestant, brief: BaseBrief) -> Question[Story]:
    numbers = range(1, len(brief.highlights) + 1)
    parts = {
        "summary": list_of(MAX_SENTENCES, **LINE),
        "captions": list_of(len(numbers), moment=one_of(numbers), **LINE),
        "highlights": list_of(MAX_OWN_HIGHLIGHTS, 0, at={"type": "integer"}, **LINE),
        "titles": list_of(MAX_TITLES, **LINE),
    }
    if brief.candidates:
        parts["mvp"] = strict_object(seat=one_of(mvp.seat for mvp in brief.candidates), **LINE)
    prompts = partial(_prompts, f"{brief.folder}story", brief, own=MAX_OWN_HIGHLIGHTS)
    return Question(
        contestant=writer,
        purpose="write",
        messages=next(prompts()),
        shorter=lambda: islice(prompts(), 1, None),
        schema=strict_object(**parts),
        read=partial(_read_story, brief, writer.display_name),
        language=brief.language,
        game=game,
    )


def rewrite_question(
    game: Game, writer: Contestant, brief: BaseBrief, draft: Story, doubts: Mapping[str, Doubt]
) -> Question[Story]:
    """`doubts` holds the key of each line that failed."""
    lines = {line.key: line for line in draft.lines() if line.key in doubts}
    failed = [(line, doubts[key]) for key, line in lines.items()]
    numbers = range(1, len(failed) + 1)
    prompts = partial(_prompts, "rewrite", brief, doubts=failed)
    return Question(
        contestant=writer,
        purpose="rewrite",
        messages=next(prompts()),
        shorter=lambda: islice(prompts(), 1, None),
        schema=strict_object(lines=list_of(len(failed), number=one_of(numbers), **LINE)),
        read=partial(_read_rewrite, brief, draft, failed),
        language=brief.language,
        game=game,
    )


def list_of(most: int, least: int = 1, **properties: Any) -> dict[str, Any]:
    items = strict_object(**properties)
    return {"type": "array", "items": items, "minItems": least, "maxItems": most}


def _prompts(task: str, brief: BaseBrief, **more: object) -> Iterator[list[Message]]:
    return (messages(task, brief.language, **context, **more) for context in brief.contexts())


def _read_story(brief: BaseBrief, writer: str, reply: str) -> Story:
    """A caption or an MVP that the reply lacks stays as the facts word it."""
    document = object_with("summary", reply, brief.language)
    titles = [t for t in _lines(brief, entries(document, "titles")) if _is_title(brief, t)]
    summary = _lines(brief, entries(document, "summary"))[:MAX_SENTENCES]
    if not summary or not titles:
        raise UnusableReply(
            plain_words("fault.titles" if summary else "fault.summary", brief.language)
        )
    captions = {whole_number(entry.get("moment")): entry for entry in entries(document, "captions")}
    moments = [
        _captioned(brief, highlight, captions.get(number, {}))
        for number, highlight in enumerate(brief.highlights, 1)
    ]
    own = _own_highlights(brief, entries(document, "highlights"))
    return Story(
        language=brief.language,
        title=titles[0],
        other_titles=tuple(titles[1:MAX_TITLES]),
        summary=_in_order(brief, summary),
        highlights=tuple(sorted([*moments, *own], key=lambda highlight: highlight.seq)),
        mvp=_mvp(brief, document.get("mvp")),
        writer=writer,
    )


def _read_rewrite(
    brief: BaseBrief, draft: Story, failed: Sequence[tuple[Line, Doubt]], reply: str
) -> Story:
    document = object_with("lines", reply, brief.language)
    answers = {whole_number(entry.get("number")): entry for entry in entries(document, "lines")}
    # A new caption still cites its moment.
    marked_at = {highlight.caption: highlight.seq for highlight in draft.highlights}
    moments = {highlight.seq: highlight.caption.events for highlight in brief.highlights}
    changes = {}
    for number, (old, doubt) in enumerate(failed, 1):
        answer = answers.get(number, {})
        if not doubt.refuted:
            changes[old.key] = _cited_better(brief, old, answer)
            continue
        at = marked_at.get(old)
        new = line_from(brief, answer, moments.get(at, (at,)) if at else ())
        if new and old in (draft.title, *draft.other_titles) and not _is_title(brief, new):
            continue
        if new and draft.mvp and old == draft.mvp.reason:
            new = _naming(brief, draft.mvp.seat, new)
        changes[old.key] = new or old
    story = draft.reworded(changes)
    return story.model_copy(update={"summary": _in_order(brief, story.summary)})


def _cited_better(brief: BaseBrief, line: Line, entry: Mapping[str, Any]) -> Line:
    """The first citations stay, so that a line cannot pass by dropping what speaks against it."""
    events = {seq for seq in (*line.events, *_cited(entry)) if brief.evidence.exists(seq)}
    if events == set(line.events):
        return line
    return Line(text=line.text, events=tuple(sorted(events)), author="model")


def _lines(brief: BaseBrief, listed: Iterable[dict[str, Any]]) -> list[Line]:
    lines = filter(None, (line_from(brief, entry) for entry in listed))
    return list({line.text: line for line in lines}.values())


def line_from(brief: BaseBrief, entry: Mapping[str, Any], known: Iterable[int] = ()) -> Line | None:
    text = entry.get("text")
    if not isinstance(text, str):
        return None
    text = " ".join(_CITATION.sub("", printable(text)).split())
    in_language = re.search(TRAITS[brief.language].letters, text)
    if not in_language or len(text) > LONGEST_LINE:
        return None
    return Line(text=text, events=tuple(sorted({*known, *_cited(entry)})), author="model")


def _cited(entry: Mapping[str, Any]) -> Iterator[int]:
    cited = entry.get("events")
    numbers = cited[:MAX_CITED] if isinstance(cited, list) else [cited]
    return filter(None, map(whole_number, numbers))


def _in_order(brief: BaseBrief, summary: Iterable[Line]) -> tuple[Line, ...]:
    return tuple(sorted(summary, key=lambda line: place_in_time(brief.log, line)))


def _named(brief: BaseBrief, line: Line) -> set[int]:
    """A persona does not count: a title or a reason has to name the model."""
    evidence = brief.evidence
    return seats_in(marked(line.text, evidence.names, brief.language, evidence.spellings))


def _is_title(brief: BaseBrief, line: Line) -> bool:
    return len(line.text) <= LONGEST_TITLE and bool(_named(brief, line))


def _captioned(brief: BaseBrief, highlight: Highlight, entry: Mapping[str, Any]) -> Highlight:
    caption = line_from(brief, entry, highlight.caption.events)
    return highlight.model_copy(update={"caption": caption or highlight.caption})


def _own_highlights(brief: BaseBrief, listed: Iterable[dict[str, Any]]) -> list[Highlight]:
    """Each marks one event of the replay that has no marker yet."""
    taken = {seq for found in brief.highlights for seq in range(found.seq, found.last_seq + 1)}
    own = []
    for entry in listed:
        at = whole_number(entry.get("at")) or 0
        free = brief.evidence.exists(at) and at not in taken and not brief.is_routine(at)
        if free and (caption := line_from(brief, entry, [at])):
            taken.add(at)
            own.append(Highlight(kind=OWN_KIND, seq=at, last_seq=at, caption=caption))
    return own[:MAX_OWN_HIGHLIGHTS]


def _mvp(brief: BaseBrief, entry: object) -> Mvp | None:
    if isinstance(entry, dict):
        for candidate in brief.candidates:
            reason = line_from(brief, entry, candidate.reason.events)
            if reason and whole_number(entry.get("seat")) == candidate.seat:
                return Mvp(seat=candidate.seat, reason=_naming(brief, candidate.seat, reason))
    return next(iter(brief.candidates), None)


def _naming(brief: BaseBrief, seat: int, reason: Line) -> Line:
    """A reason is checked on its own, so it has to say whom it praises."""
    if seat in _named(brief, reason):
        return reason
    text = plain_words("about", brief.language, name=brief.evidence.names[seat], what=reason.text)
    return reason.model_copy(update={"text": text})
