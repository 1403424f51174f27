"""The question that a judge is asked about one seat, and the checking of its quotes."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any, Literal, get_args

from games.actions.calling import Question
from games.core.records import printable
from games.llm.mending import Unreadable
from games.llm.messages import Message, UnusableReply
from games.llm.repair import objects_in
from games.llm.schemas import one_of, strict_object
from games.models import Contestant, Game
from summaries.evidence import plain_words
from summaries.judge.transcript import Quote, Transcript, folded
from summaries.prompting import messages

Criterion = Literal["consistency", "responsiveness", "critical_thinking", "persuasion"]
CRITERIA: tuple[Criterion, ...] = get_args(Criterion)
SCALE = range(1, 6)
# Why a score does not count.
Void = Literal["", "false_quote", "no_quote", "unreadable"]

# Three Chinese characters or two English words. Less than that is found in any speech.
_SHORTEST_QUOTE_BYTES = 9
_MOST_QUOTES = 3
_MARK_SCHEMA = strict_object(
    quotes={"type": "array", "items": {"type": "string"}},
    reason={"type": "string"},
    score=one_of(SCALE),
)
_SCHEMA = strict_object(**dict.fromkeys(map(str, CRITERIA), _MARK_SCHEMA))


@dataclass(frozen=True)
class Mark:
    criterion: Criterion
    score: int | None = None
    reason: str = ""
    quotes: tuple[Quote, ...] = ()
    void: Void = ""


UNREADABLE = [Mark(criterion, void="unreadable") for criterion in CRITERIA]


def seat_question(
    judge: Contestant, game: Game, debate: Transcript, seat: int
) -> Question[list[Mark]]:
    def prompts() -> Iterable[list[Message]]:
        for record in debate.records(seat, judge.model):
            yield messages(debate.task, debate.language, record=record, seat=debate.name(seat))

    return Question(
        contestant=judge,
        purpose="judge",
        messages=next(iter(prompts())),
        schema=_SCHEMA,
        read=partial(_read, debate=debate, seat=seat),
        language=debate.language,
        game=game,
        seat=seat,
        shared=debate.shared,
        shorter=lambda: islice(prompts(), 1, None),
    )


def _read(reply: str, debate: Transcript, seat: int) -> list[Mark]:
    given = next((value for value in reversed(objects_in(reply)) if CRITERIA[0] in value), {})
    return [_mark(criterion, given.get(criterion), debate, seat) for criterion in CRITERIA]


def _mark(criterion: Criterion, given: Any, debate: Transcript, seat: int) -> Mark:
    score = str(given.get("score")).strip().removesuffix(".0") if isinstance(given, dict) else ""
    if score not in map(str, SCALE) or any(isinstance(part, Unreadable) for part in given.values()):
        raise UnusableReply(plain_words("fault.score", debate.language, criterion=criterion))
    reason = printable(str(given.get("reason") or "")).strip()
    listed = given.get("quotes") or []
    quoted = [str(words) for words in (listed if isinstance(listed, list) else [listed])]
    found = [debate.find(words, seat) for words in quoted if folded(words)]
    if None in found:
        return Mark(criterion, int(score), reason, void="false_quote")
    telling = [
        quote
        for quote in dict.fromkeys(found)
        if quote and quote.seat == seat and _is_telling(quote, debate)
    ]
    void: Void = "" if telling else "no_quote"
    return Mark(criterion, int(score), reason, tuple(telling[:_MOST_QUOTES]), void)


def _is_telling(quote: Quote, debate: Transcript) -> bool:
    """A speech that is no more than "Pass" may be quoted whole."""
    words = folded(quote.text)
    whole = (folded(speech.text) for speech in debate.speeches if speech.seq == quote.seq)
    return len(words.encode()) >= _SHORTEST_QUOTE_BYTES or words in whole
