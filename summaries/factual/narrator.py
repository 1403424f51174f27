"""Turns facts into words, with the phrases of one language."""

import random
import re
from collections import Counter
from collections.abc import Iterable

from games.core.languages import listed, written_language
from games.core.text import width
from games.core.words import WordFile
from games.werewolf.rules.log import GameLog
from games.werewolf.vocabulary import ROLE_NAMES
from summaries.factual.facts import Fact
from summaries.factual.naming import mark, with_names
from summaries.names import story_names
from summaries.story import Line

STORY = WordFile("summaries", "story")
TITLE_WIDTH = 46
_SLOT = re.compile(r"\{(\w+)\}")


class Narrator:
    def __init__(self, log: GameLog) -> None:
        self.language = written_language(log.language)
        self._phrases = STORY.table(self.language)
        self._roles = log.roles
        self._names = story_names(log, self.language)
        self._rng = random.Random(log.fingerprint())
        self._used: Counter[str] = Counter()
        self._introduced: set[int] = set()

    def whim(self) -> float:
        """A number from 0 to 1 that the log decides."""
        return self._rng.random()

    def title(self, fact: Fact) -> Line:
        """Any wording that is short enough with these names, or else the shortest."""
        wordings = self._phrases["hook"][fact.key]
        lines = [self.line([self._filled(wording, fact)], [fact]) for wording in wordings]
        short = [line for line in lines if width(line.text) <= TITLE_WIDTH]
        return self._rng.choice(short) if short else min(lines, key=lambda line: width(line.text))

    def say(self, section: str, fact: Fact) -> str:
        """One of a fact's wordings. None comes again while another is unused."""
        wordings: list[str] = self._phrases[section][fact.key]
        least = min(self._used[wording] for wording in wordings)
        wording = self._rng.choice([w for w in wordings if self._used[w] == least])
        self._used[wording] += 1
        return self._filled(wording, fact)

    def link(self, key: str) -> str:
        return self.say("link", Fact(key))

    def line(self, parts: Iterable[str], facts: Iterable[Fact]) -> Line:
        """Finish a line. Lines are read alone, so the next names the roles again."""
        self._introduced.clear()
        text = with_names("".join(parts), self._names)
        return Line(text=text, events=tuple(sorted({seq for f in facts for seq in f.events})))

    def _filled(self, wording: str, fact: Fact) -> str:
        return _SLOT.sub(lambda slot: self._fill(slot[1], fact), wording)

    def _fill(self, slot: str, fact: Fact) -> str:
        if slot == "group":
            return listed([mark(seat) for seat in fact.group], self.language)
        if slot in ("n", "m"):
            return f"{fact.numbers[slot == 'm']:g}"
        who, _, form = slot.partition("_")
        seat: int = getattr(fact, who)
        return mark(seat) if form == "name" else self._with_role(seat)

    def _with_role(self, seat: int) -> str:
        """Role and name the first time in a line; after that the role alone, if it is unique."""
        role = self._roles[seat]
        form = "first"
        if seat in self._introduced:
            form = "only" if Counter(self._roles.values())[role] == 1 else "again"
        self._introduced.add(seat)
        wording: str = self._phrases["mention"][form]
        return wording.format(role=ROLE_NAMES[self.language][role], name=mark(seat))
