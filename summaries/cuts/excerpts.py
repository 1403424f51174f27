"""The sentences that a cut may take from a log, and the check that an excerpt is made of them."""

import re
from collections.abc import Collection, Iterable

from games.core.records import printable
from games.core.text import SENTENCE_END
from games.debate.events import Argument, Quote
from games.debate.log import DebateLog
from games.logs import AnyLog
from summaries.story import Excerpt

Span = tuple[int, int]
_SPACE = re.compile(r"[^\S\n]")


def words_of(log: AnyLog, seq: int, thought: bool) -> str:
    """What was said or thought in an event, as far as a cut may repeat it."""
    if not 1 <= seq <= len(log.events):
        return ""
    event = log.event(seq)
    # A debater's thought may repeat a part of the evidence that nobody quoted.
    if thought and isinstance(log, DebateLog) and log.evidence and isinstance(event, Argument):
        return ""
    return getattr(event, "reasoning" if thought else "text", None) or ""


def sentences_of(log: AnyLog, seq: int, thought: bool) -> list[Excerpt]:
    words = words_of(log, seq, thought)
    return [
        Excerpt(seq=seq, text=_on_one_line(words[start:end]), thought=thought)
        for start, end in _spans(log, seq, thought)
    ]


def run_of(log: AnyLog, seq: int, thought: bool, first: int, end: int) -> Excerpt:
    """The sentences from `first` up to `end`, counted as in a slice."""
    spans = _spans(log, seq, thought)[first:end]
    words = words_of(log, seq, thought)[spans[0][0] : spans[-1][1]]
    return Excerpt(seq=seq, text=_on_one_line(words), thought=thought)


def span_of(log: AnyLog, excerpt: Excerpt) -> Span | None:
    """Where it stands in the player's words. None unless it is whole sentences in a row."""
    words, wanted = words_of(log, excerpt.seq, excerpt.thought), _on_one_line(excerpt.text)
    spans = _spans(log, excerpt.seq, excerpt.thought)
    for place, (start, _) in enumerate(spans):
        for _, end in spans[place:]:
            run = _on_one_line(words[start:end])
            if run == wanted:
                return start, end
            if not wanted.startswith(run):
                break
    return None


def located(
    log: AnyLog, text: str, likely: Iterable[int] = (), *, thought: bool = False
) -> Excerpt | None:
    """The excerpt that has these words. It is looked for first where it is expected."""
    text = _on_one_line(printable(text))
    for seq in (*likely, *(event.seq for event in log.events)):
        for private in (thought, not thought):
            if text in _on_one_line(words_of(log, seq, private)):
                excerpt = Excerpt(seq=seq, text=text, thought=private)
                if span_of(log, excerpt):
                    return excerpt
    return None


def runs_on(log: AnyLog, before: Excerpt, after: Excerpt) -> bool:
    """Whether nothing is left out between the two."""
    if (before.seq, before.thought) != (after.seq, after.thought):
        return False
    first, second = span_of(log, before), span_of(log, after)
    if not (first and second and first[1] <= second[0]):
        return False
    return not words_of(log, after.seq, after.thought)[first[1] : second[0]].strip()


def may_be_heard(log: AnyLog, excerpt: Excerpt, hidden: Collection[int]) -> bool:
    return excerpt.seq not in hidden and span_of(log, excerpt) is not None


def pieces_of(log: AnyLog, excerpt: Excerpt) -> list[str | Quote]:
    """The log's own words for an excerpt, cut at its quotes from the evidence."""
    words = words_of(log, excerpt.seq, excerpt.thought)
    start, end = span_of(log, excerpt) or (0, 0)
    pieces: list[str | Quote] = []
    for (first, last), quote in [] if excerpt.thought else _quotes(log, excerpt.seq):
        if start <= first and last <= end:
            pieces += [words[start:first], quote]
            start = last
    return [piece for piece in (*pieces, words[start:end]) if piece]


def _quotes(log: AnyLog, seq: int) -> list[tuple[Span, Quote]]:
    """In a debater's speech: its quotes from the evidence, each with its place."""
    event, found, start = log.event(seq), [], 0
    for piece in event.pieces() if isinstance(event, Argument) else ():
        end = start + len(piece.text if isinstance(piece, Quote) else piece)
        if isinstance(piece, Quote):
            found.append(((start, end), piece))
        start = end
    return found


def _spans(log: AnyLog, seq: int, thought: bool) -> list[Span]:
    """No sentence ends inside a quote from the evidence: half a quote would lose its check."""
    if not (words := _SPACE.sub(" ", words_of(log, seq, thought))):
        return []
    ends = set()
    for line in re.finditer(r".+", words):
        stops = SENTENCE_END.finditer(line[0])
        ends |= {line.start() + stop.end() for stop in stops} | {line.end()}
    quotes = [] if thought else [span for span, _ in _quotes(log, seq)]
    cuts = sorted(end for end in ends if not any(first < end < last for first, last in quotes))
    spans = zip([0, *cuts], cuts, strict=False)
    return [(start, end) for start, end in spans if words[start:end].strip()]


def _on_one_line(text: str) -> str:
    return " ".join(text.split())
