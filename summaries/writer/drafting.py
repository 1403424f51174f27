"""Ask the writer for a story, and once more for the lines that the fact check refuted."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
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
from summaries.story import Highlight, Line, Mvp, Story
from summaries.writer.brief import Brief
from summaries.writer.replies import entries, object_with, whole_number

MAX_TITLES, MAX_SENTENCES, MAX_CITED = 5, 8, 12
# In characters: far above what the prompt asks for, so that only a runaway line is lost.
LONGEST_TITLE, LONGEST_LINE = 100, 400

_LINE = {
    "events": {"type": "array", "items": {"type": "integer"}, "maxItems": MAX_CITED},
    "text": {"type": "string"},
}
_CITATION = re.compile(r"\s*[\[【]#?\d+(?:\s*[,，、–-]\s*#?\d+)*[\]】]")


def story_question(game: Game, writer: Contestant, brief: Brief) -> Question[Story]:
    numbers = range(1, len(brief.highlights) + 1)
    parts = {
        "summary": _list_of(MAX_SENTENCES, **_LINE),
        "captions": _list_of(len(numbers), moment=one_of(numbers), text={"type": "string"}),
        "titles": _list_of(MAX_TITLES, **_LINE),
    }
    if brief.candidates:
        parts["mvp"] = strict_object(seat=one_of(mvp.seat for mvp in brief.candidates), **_LINE)
    prompts = partial(_prompts, "story", brief)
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
    game: Game, writer: Contestant, brief: Brief, draft: Story, reasons: Mapping[str, str]
) -> Question[Story]:
    """`reasons` says for the key of each refuted line why it is."""
    refuted = list({line.key: line for line in draft.lines() if line.key in reasons}.values())
    numbers = range(1, len(refuted) + 1)
    faults = [(line, reasons[line.key]) for line in refuted]
    prompts = partial(_prompts, "rewrite", brief, faults=faults)
    return Question(
        contestant=writer,
        purpose="rewrite",
        messages=next(prompts()),
        shorter=lambda: islice(prompts(), 1, None),
        schema=strict_object(lines=_list_of(len(refuted), number=one_of(numbers), **_LINE)),
        read=partial(_read_rewrite, brief, draft, refuted),
        language=brief.language,
        game=game,
    )


def _list_of(most: int, **properties: Any) -> dict[str, Any]:
    return {"type": "array", "items": strict_object(**properties), "minItems": 1, "maxItems": most}


def _prompts(task: str, brief: Brief, **more: object) -> Iterator[list[Message]]:
    return (messages(task, brief.language, **context, **more) for context in brief.contexts())


def _read_story(brief: Brief, writer: str, reply: str) -> Story:
    """A caption or an MVP that the reply lacks stays as the facts word it."""
    document = object_with("summary", reply, brief.language)
    titles = [t for t in _lines(brief, entries(document, "titles")) if _is_title(brief, t)]
    summary = _lines(brief, entries(document, "summary"))[:MAX_SENTENCES]
    if not summary or not titles:
        raise UnusableReply(
            plain_words("fault.titles" if summary else "fault.summary", brief.language)
        )
    captions = {whole_number(entry.get("moment")): entry for entry in entries(document, "captions")}
    return Story(
        language=brief.language,
        title=titles[0],
        other_titles=tuple(titles[1:MAX_TITLES]),
        summary=_in_order(brief, summary),
        highlights=tuple(
            _captioned(brief, highlight, captions.get(number, {}))
            for number, highlight in enumerate(brief.highlights, 1)
        ),
        mvp=_mvp(brief, document.get("mvp")),
        writer=writer,
    )


def _read_rewrite(brief: Brief, draft: Story, refuted: Sequence[Line], reply: str) -> Story:
    document = object_with("lines", reply, brief.language)
    answers = {whole_number(entry.get("number")): entry for entry in entries(document, "lines")}
    captions = [highlight.caption for highlight in draft.highlights]
    changes = {}
    for number, old in enumerate(refuted, 1):
        new = _line(brief, answers.get(number, {}), old.events if old in captions else ())
        if new and old in (draft.title, *draft.other_titles) and not _is_title(brief, new):
            continue
        if new and draft.mvp and old == draft.mvp.reason:
            new = _naming(brief, draft.mvp.seat, new)
        changes[old.key] = new or old
    story = draft.reworded(changes)
    return story.model_copy(update={"summary": _in_order(brief, story.summary)})


def _lines(brief: Brief, listed: Iterable[dict[str, Any]]) -> list[Line]:
    lines = filter(None, (_line(brief, entry) for entry in listed))
    return list({line.text: line for line in lines}.values())


def _line(brief: Brief, entry: Mapping[str, Any], known: Iterable[int] = ()) -> Line | None:
    text, cited = entry.get("text"), entry.get("events")
    if not isinstance(text, str):
        return None
    text = " ".join(_CITATION.sub("", printable(text)).split())
    in_language = re.search(TRAITS[brief.language].letters, text)
    if not in_language or len(text) > LONGEST_LINE:
        return None
    numbers = map(whole_number, cited[:MAX_CITED] if isinstance(cited, list) else [cited])
    return Line(text=text, events=tuple(sorted({*known, *filter(None, numbers)})), author="model")


def _in_order(brief: Brief, summary: Iterable[Line]) -> tuple[Line, ...]:
    return tuple(sorted(summary, key=lambda line: place_in_time(brief.log, line)))


def _named(brief: Brief, line: Line) -> set[int]:
    """A persona does not count: a title or a reason has to name the model."""
    evidence = brief.evidence
    return seats_in(marked(line.text, evidence.names, brief.language, evidence.spellings))


def _is_title(brief: Brief, line: Line) -> bool:
    return len(line.text) <= LONGEST_TITLE and bool(_named(brief, line))


def _captioned(brief: Brief, highlight: Highlight, entry: Mapping[str, Any]) -> Highlight:
    caption = _line(brief, {"text": entry.get("text")}, highlight.caption.events)
    return highlight.model_copy(update={"caption": caption or highlight.caption})


def _mvp(brief: Brief, entry: object) -> Mvp | None:
    if isinstance(entry, dict):
        for candidate in brief.candidates:
            reason = _line(brief, entry, candidate.reason.events)
            if reason and whole_number(entry.get("seat")) == candidate.seat:
                return Mvp(seat=candidate.seat, reason=_naming(brief, candidate.seat, reason))
    return next(iter(brief.candidates), None)


def _naming(brief: Brief, seat: int, reason: Line) -> Line:
    """A reason is checked on its own, so it has to say whom it praises."""
    if seat in _named(brief, reason):
        return reason
    text = plain_words("about", brief.language, name=brief.evidence.names[seat], what=reason.text)
    return reason.model_copy(update={"text": text})
