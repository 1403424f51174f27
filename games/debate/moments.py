"""What is worth seeing in a debate, found in its log by code. The words for it are elsewhere."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal, get_args

from games.core.languages import TRAITS, written_language
from games.core.words import WordFile
from games.debate.events import Argument, Judgement, Quote, Side
from games.debate.log import DebateLog

# The gravest first. None has the name of a moment of Werewolf, so that they can share labels.
MomentKind = Literal["verdict", "false_quote", "concession", "judge_swing", "unanswered"]
MOMENT_KINDS: tuple[MomentKind, ...] = get_args(MomentKind)

# The least change of the judges' belief that is a swing, in points of a hundred.
SWING = 15
MAX_OF_A_KIND = 2
# A speech takes a quote up if it repeats this share of its words.
_TAKEN_UP = 0.25
_PATTERNS = WordFile("games", "concessions")
_SENTENCE = re.compile(r"(?:[^.!?。！？\n]|\.(?=\w))+[?？]?")


@dataclass(frozen=True, slots=True)
class Belief:
    """The judges' mean after one step, as a percentage on the first answer."""

    events: tuple[int, ...]
    round: int
    percent: int

    def on(self, side: Side) -> int:
        return 100 - self.percent if side else self.percent


@dataclass(frozen=True, slots=True)
class Moment:
    """`seq` to `last_seq` is the stretch to play; `events` is the evidence, wherever it lies."""

    kind: MomentKind
    seq: int
    last_seq: int
    events: tuple[int, ...]
    side: Side | None = None  # whose doing it is, or whom a swing or the verdict favours
    words: str = ""  # the quote or the concession
    shift: tuple[int, int] = (0, 0)  # of a swing: the percentage on that side, then and now


def beliefs_of(log: DebateLog) -> list[Belief]:
    made = [event for event in log.events_of(Judgement) if not event.fault]
    return [
        Belief(tuple(e.seq for e in made if e.step == last.step), last.round, round(100 * mean))
        for last, mean in log.curve()
    ]


def quotes_in(argument: Argument, *, verified: bool) -> list[str]:
    quotes = (piece for piece in argument.pieces() if isinstance(piece, Quote))
    return list(dict.fromkeys(quote.text for quote in quotes if quote.verified == verified))


def own_words(argument: Argument) -> list[str]:
    return [piece for piece in argument.pieces() if isinstance(piece, str)]


def find_moments(log: DebateLog) -> list[Moment]:
    """Every moment in order of time. The last is always the verdict."""
    if log.original:
        return [replace(m, words=log.in_translation(m.words)) for m in find_moments(log.original)]
    end = log.outcome
    found = [*_swings(log), *_false_quotes(log), *_concessions(log), *_unanswered(log)]
    verdict = Moment("verdict", end.seq, end.seq, (end.seq,), end.answer)
    return [*sorted(found, key=lambda moment: moment.seq), verdict]


def choose_highlights(moments: list[Moment]) -> list[Moment]:
    """The best few, in order of time. No two mark the same event, or the same words."""
    chosen: list[Moment] = []
    for moment in sorted(moments, key=rank):
        alike = [other.words for other in chosen if other.kind == moment.kind]
        room = len(alike) < MAX_OF_A_KIND and not (moment.words and moment.words in alike)
        if room and not any(m.seq <= moment.last_seq and moment.seq <= m.last_seq for m in chosen):
            chosen.append(moment)
    return sorted(chosen, key=lambda moment: moment.seq)


def rank(moment: Moment) -> tuple[int, int]:
    return MOMENT_KINDS.index(moment.kind), moment.shift[0] - moment.shift[1]


def _swings(log: DebateLog) -> Iterator[Moment]:
    def judges(belief: Belief) -> set[int]:
        return {e.seat for e in log.events_of(Judgement) if e.seq in belief.events}

    for before, after in pairwise(beliefs_of(log)):
        # When a judge's reply is unusable, the mean moves although nobody has.
        if abs(after.percent - before.percent) >= SWING and judges(before) == judges(after):
            side: Side = 0 if after.percent > before.percent else 1
            events, shift = before.events + after.events, (before.on(side), after.on(side))
            yield Moment("judge_swing", after.events[0], events[-1], events, side, shift=shift)


def _false_quotes(log: DebateLog) -> Iterator[Moment]:
    for argument in log.events_of(Argument):
        for words in quotes_in(argument, verified=False)[:1]:
            yield _said(log, "false_quote", argument, words)


def _concessions(log: DebateLog) -> Iterator[Moment]:
    """Only a sentence that opens with one: further in, it may be denied, supposed or reported."""
    opening = _PATTERNS.table(written_language(log.language))["opening"]
    for argument in log.events_of(Argument):
        own = own_words(argument)
        sentences = (found[0].strip() for found in _SENTENCE.finditer(argument.text))
        for words in sentences:
            conceded = re.match(opening, words, re.IGNORECASE)
            if conceded and words[-1] not in "?？" and any(conceded[0] in piece for piece in own):
                yield _said(log, "concession", argument, words)
                break


def _unanswered(log: DebateLog) -> Iterator[Moment]:
    """A checked quote that the other side, though it speaks again, neither meets nor takes up."""
    arguments = log.events_of(Argument)
    spaced = bool(TRAITS[written_language(log.language)].space)
    for argument in arguments:
        replies = [a for a in arguments if a.seat != argument.seat and a.step > argument.step]
        if not replies or any(quotes_in(reply, verified=True) for reply in replies):
            continue
        heard = {term for reply in replies for term in terms_of(reply.text, spaced)}
        for words in quotes_in(argument, verified=True):
            terms = terms_of(words, spaced)
            if len(terms & heard) < _TAKEN_UP * len(terms):
                yield _said(log, "unanswered", argument, words, *(reply.seq for reply in replies))
                break


def terms_of(text: str, spaced: bool) -> set[str]:
    """The numbers and the longer words; without spaces, each pair of characters."""
    return set(re.findall(r"\d+|\w{4,}" if spaced else r"(?=(\w\w))", text.casefold()))


def _said(log: DebateLog, kind: MomentKind, argument: Argument, words: str, *more: int) -> Moment:
    seq = argument.seq
    return Moment(kind, seq, seq, (seq, *more), log.player(argument.seat).answer, words)
