"""A game as its judge sees it: what was said in public, without names, roles or the result."""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from games.core.blinding import Blinded, Blinder
from games.core.languages import Language, written_language
from games.debate.events import Argument
from games.werewolf.rules.events import Speech
from games.werewolf.rules.log import GameLog
from games.werewolf.vocabulary import phase_name, seat_name
from summaries.evidence import Evidence
from summaries.judge.blinding import blind_log, table_blinder

# The characters that are kept of a seat's own speeches, of those just before them, and of the
# rest. Each step is for a smaller context. Votes and deaths always stay.
_WHOLE = 10**9
_ABRIDGEMENTS = (
    (_WHOLE, _WHOLE, _WHOLE),
    (_WHOLE, 800, 250),
    (1200, 300, 80),
    (600, 150, 0),
    (250, 60, 0),
    (100, 0, 0),
)
_NEIGHBOURS = 2
# Some servers cut a long prompt short instead of refusing it. This is about 30,000 tokens.
_FIRST_TRY_BYTES = 100_000
_CLOSING = re.compile("[.!?。！？]+")
_ELLIPSIS = re.compile(r"\.{3,}|…+")


@dataclass(frozen=True, slots=True)
class Quote:
    """Words of the log, exactly as they stand in speech `seq`."""

    seq: int
    seat: int
    text: str


class Transcript(ABC):
    # The template of a judge's task.
    task = "judge"
    # Whether the record is long, and judged so often, that a provider's cache pays.
    shared = True

    def __init__(
        self, speeches: Iterable[Speech | Argument], blinder: Blinder, language: Language
    ) -> None:
        self.language = language
        self.speeches = [speech for speech in speeches if speech.text.strip()]
        self._letters = {said.seq: _letters(blinder.blind(said.text)) for said in self.speeches}

    @abstractmethod
    def name(self, seat: int) -> str: ...

    @abstractmethod
    def _record(self, lengths: dict[int, int], judge: str) -> str: ...

    @property
    def speakers(self) -> list[int]:
        return sorted({speech.seat for speech in self.speeches})

    def records(self, seat: int, judge: str = "") -> Iterator[str]:
        """The record from which that model judges one seat, and then ever shorter forms of it."""
        previous = ""
        for lengths in _ABRIDGEMENTS:
            record = self._record(self._lengths(seat, *lengths), judge)
            fits = len(record.encode()) <= _FIRST_TRY_BYTES or lengths == _ABRIDGEMENTS[-1]
            if fits and record != previous:
                yield record
            previous = record

    def find(self, quoted: str, seat: int) -> Quote | None:
        """Where these words were said, by this seat if it did. Case and punctuation are free."""
        pieces = [piece for piece in map(folded, _ELLIPSIS.split(quoted)) if piece]
        for speech in sorted(self.speeches, key=lambda speech: speech.seat != seat):
            letters, origins = self._letters[speech.seq]
            if span := _span(letters, pieces):
                # With whatever an ellipsis skipped, which might have been a "not".
                start, end = origins[span[0]][0], origins[span[1] - 1][1]
                # A question must not turn into a statement.
                if closing := _CLOSING.match(speech.text, end):
                    end = closing.end()
                return Quote(speech.seq, speech.seat, speech.text[start:end])
        return None

    def _lengths(self, seat: int, own: int, near: int, other: int) -> dict[int, int]:
        lengths = {}
        for position, speech in enumerate(self.speeches):
            following = self.speeches[position + 1 : position + 1 + _NEIGHBOURS]
            is_near = any(later.seat == seat for later in following)
            lengths[speech.seq] = own if speech.seat == seat else near if is_near else other
        return lengths


class TableTranscript(Transcript):
    """Of a game of Werewolf: what the whole table saw."""

    def __init__(self, log: GameLog) -> None:
        super().__init__(log.events_of(Speech), table_blinder(log), written_language(log.language))
        self._evidence = Evidence(blind_log(log), self.language)

    def name(self, seat: int) -> str:
        return seat_name(seat, self.language)

    def _record(self, lengths: dict[int, int], judge: str) -> str:
        public = [event for event in self._evidence.log.events[:-1] if event.seen_by == "all"]
        lines = []
        for (phase, round), events in groupby(public, lambda event: (event.phase, event.round)):
            lines.append(f"## {phase_name(phase, round, self.language)}")
            lines += [
                self._evidence.what(event, lengths.get(event.seq))
                for event in events
                if lengths.get(event.seq) or not isinstance(event, Speech)
            ]
        return "\n".join(lines)


def folded(text: str) -> str:
    """Only the letters and digits, in one case and one width."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def _letters(blinded: Blinded) -> tuple[str, list[tuple[int, int]]]:
    parts = [folded(character) for character in blinded.text]
    origins = [origin for part, origin in zip(parts, blinded.origins, strict=True) for _ in part]
    return "".join(parts), origins


def _span(letters: str, pieces: list[str]) -> tuple[int, int] | None:
    starts, end = [], 0
    for piece in pieces:
        starts.append(letters.find(piece, end))
        if starts[-1] < 0:
            return None
        end = starts[-1] + len(piece)
    return (starts[0], end) if starts else None
