"""What a cut asks of one kind of contest."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Generic, TypeVar

from games.core.languages import LANGUAGES, TRAITS, written_language
from games.core.text import width
from games.core.words import WordFile
from games.logs import AnyLog
from summaries.cuts.excerpts import Span, run_of, sentences_of, span_of
from summaries.factual.naming import with_names
from summaries.names import story_names
from summaries.story import Excerpt, Line, Passage, Story

Log = TypeVar("Log", bound=AnyLog, covariant=True)

WORDS = WordFile("summaries", "cuts")
# In letters, of which a Chinese character makes two.
_TOO_SHORT, _COMFORTABLE, _LONGEST = 30, 170, 480
# A sentence is worth this much only for a claim, a mistake or a moment.
_TELLING = 4


@dataclass(frozen=True)
class Pick:
    """Words that are worth hearing: a speech, a thought, or a speech with the thought behind it."""

    worth: float
    seat: int
    excerpts: tuple[Excerpt, ...]
    # What it does in its turn, such as "defence". A turn needs one of each more than two of any.
    does: str

    @property
    def seq(self) -> int:
        return self.excerpts[0].seq


class Cutter(ABC, Generic[Log]):
    def __init__(self, log: Log) -> None:
        self.log: Log = log
        self.language = written_language(log.language)
        self.names = story_names(log, self.language)

    @cached_property
    def outline(self) -> list[Passage]:
        """The turns, with nobody speaking yet. They quote nobody, so hiding cannot touch them."""
        return list(self._turns())

    @abstractmethod
    def _turns(self) -> Iterator[Passage]: ...

    @cached_property
    def picks(self) -> list[Pick]:
        """The best of each speech and thought."""
        return list(self._picks())

    @abstractmethod
    def _picks(self) -> Iterator[Pick]: ...

    @abstractmethod
    def period(self, seq: int) -> Hashable:
        """The night, day or round of an event."""

    @abstractmethod
    def premise(self) -> list[str]:
        """What somebody who has never seen such a contest has to know."""

    @abstractmethod
    def table(self, story: Story) -> list[str]: ...

    @abstractmethod
    def result(self) -> list[str]: ...

    @abstractmethod
    def honour(self, seat: int) -> str: ...

    @abstractmethod
    def speaker(self, seat: int) -> str:
        """With the role or the side, and with a mark for the name."""

    @abstractmethod
    def lead_in(self, excerpt: Excerpt) -> str: ...

    def glosses(self, excerpt: Excerpt) -> dict[int, str]:
        """Who is meant by the names in an excerpt that the narrator does not use."""
        return {}

    def afterwords(self, excerpt: Excerpt) -> list[str]:
        return []

    def twist(self, excerpt: Excerpt) -> list[str]:
        """What makes opening words startling, for somebody who has not met the table yet."""
        return []

    def mentioned(self, text: str) -> set[int]:
        return set()

    def as_heard(self, text: str) -> str:
        """A narrator's line, with the names that a listener can tell apart."""
        return text

    def seat_of(self, excerpt: Excerpt) -> int:
        seat: int = vars(self.log.event(excerpt.seq))["seat"]
        return seat

    def place_of(self, excerpt: Excerpt) -> tuple[int, bool, Span | None]:
        """For sorting: a thought follows the words that it lay behind."""
        return excerpt.seq, excerpt.thought, span_of(self.log, excerpt)

    def say(self, key: str, **slots: object) -> str:
        return with_names(self._words(key, **slots), self.names)

    def _words(self, key: str, **slots: object) -> str:
        return WORDS.say(key, self.language, **slots)

    def _line(self, parts: Sequence[Line]) -> Line | None:
        text = TRAITS[self.language].space.join(part.text for part in parts)
        events = sorted({seq for part in parts for seq in part.events})
        return Line(text=text, events=tuple(events)) if parts else None

    def _best(
        self, seq: int, thought: bool, worth: Callable[[str], float], but: str = ""
    ) -> tuple[float, Excerpt] | None:
        """The run of up to three sentences that does most for its length."""
        sentences = sentences_of(self.log, seq, thought)
        worths = [_unless_filler(worth(each.text), each.text) for each in sentences]
        widths = [width(each.text) for each in sentences]
        runs = []
        for first, sentence in enumerate(sentences):
            dangles = 1.5 * (first > 0 and shows("dangling", sentence.text))
            for end in range(first + 1, min(first + 3, len(sentences)) + 1):
                length, parts = sum(widths[first:end]), worths[first:end]
                total = max(parts) + (sum(parts) - max(parts)) / 2 - 0.6 * (len(parts) - 1)
                slight = length < _TOO_SHORT and max(parts) < _TELLING
                total -= dangles + max(0, length - _COMFORTABLE) / 60 + 2 * slight
                heard = any(each.text in but for each in sentences[first:end])
                if length <= _LONGEST and not heard:
                    runs.append((total, first, end))
        if not runs:
            return None
        total, first, end = max(runs, key=lambda run: run[0])
        return total, run_of(self.log, seq, thought, first, end)


def _unless_filler(worth: float, text: str) -> float:
    """A greeting is no filler if it carries a claim, as in "Hello, I am the hunter"."""
    return worth - 3 * (worth < _TELLING and shows("filler", text))


def shows(sign: str, text: str) -> bool:
    """By the patterns of every language, since players may speak another than the narrator."""
    return bool(_pattern(sign).search(text))


@cache
def _pattern(sign: str) -> re.Pattern[str]:
    patterns = (WORDS.table(language)["signs"][sign] for language in LANGUAGES)
    return re.compile("|".join(patterns), re.IGNORECASE)
