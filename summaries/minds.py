"""What the players thought, believed and got wrong, in plain words.

It is for writers, checkers and editors. Visitors get only `Evidence`, which holds none of it.
"""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import Generic, TypeVar

from games.core.languages import listed
from games.core.mistakes import Mistake
from games.debate import events as debate
from games.logs import AnyLog
from games.werewolf.moments import suspects_at
from games.werewolf.rules import events as ev
from games.werewolf.rules.beliefs import Belief
from games.werewolf.vocabulary import CAMP_NAMES, ROLE_NAMES
from summaries.evidence import BaseEvidence, Evidence, plain_words, quoted

Shown = TypeVar("Shown", bound=BaseEvidence[AnyLog], covariant=True)

_LONGEST_QUOTE = 200


class BaseMinds(ABC, Generic[Shown]):
    # The templates that tell a checker how to read all this.
    backgrounds: tuple[str, ...]

    def __init__(self, evidence: Shown, mistakes: Iterable[Mistake]) -> None:
        self.evidence: Shown = evidence
        self.mistakes = [found for found in mistakes if found.standing != "not_established"]

    def behind(self, cited: Iterable[int], named: Collection[int]) -> list[int]:
        """The events that bear on a line which cites these events and names these seats.

        A mistake brings what it goes against.
        """
        events = self._with_causes(cited, named)
        against = [seq for found in self.mistakes if found.seq in events for seq in found.against]
        return sorted({*events, *against})

    def lines(self, seq: int, limit: int | None = None) -> list[str]:
        """An event with all that lay behind it. `limit` is for a speech, and for a thought."""
        told = [self.thought(seq, limit), self.beliefs(seq), self.mood(seq)]
        return [self.evidence.line(seq, limit), *filter(None, told), *self.mistakes_in(seq)]

    def thought(self, seq: int, limit: int | None = None) -> str:
        event = self.evidence.log.event(seq)
        if not isinstance(event, ev.Action | debate.Action) or not event.reasoning:
            return ""
        actor, words = self.evidence.names[event.seat], quoted(event.reasoning, limit)
        return self._entry(seq, "thinks", actor=actor, words=words)

    def mistakes_in(self, seq: int) -> Iterator[str]:
        for found in self.mistakes:
            if found.seq == seq:
                actor, what = self.evidence.names[found.seat], self._say(f"kind.{found.kind}")
                parts = [self._say(found.standing, actor=actor, what=what)]
                if found.target:
                    parts.append(self._say("about", target=self.evidence.names[found.target]))
                if found.quote:
                    parts.append(self._say("quote", words=quoted(found.quote, _LONGEST_QUOTE)))
                parts += self._details(found)
                if found.against:
                    parts.append(self._say("against", events=list(found.against)))
                yield self.evidence.entry(self.evidence.log.event(seq), self._joined(parts))

    @abstractmethod
    def beliefs(self, seq: int) -> str: ...

    @abstractmethod
    def mood(self, seq: int) -> str:
        """What those who decide believe together, where code counts it for a moment."""

    def _with_causes(self, cited: Iterable[int], named: Collection[int]) -> set[int]:
        return set(self.evidence.behind(cited))

    def _details(self, found: Mistake) -> list[str]:
        return []

    def _entry(self, seq: int, key: str, **slots: object) -> str:
        return self.evidence.entry(self.evidence.log.event(seq), self._say(key, **slots))

    def _joined(self, parts: Iterable[str]) -> str:
        return plain_words("semicolon", self.evidence.language).join(parts)

    def _say(self, key: str, **slots: object) -> str:
        return plain_words(f"mind.{key}", self.evidence.language, **slots)


AnyMinds = BaseMinds[BaseEvidence[AnyLog]]


class Minds(BaseMinds[Evidence]):
    """In a game of Werewolf."""

    backgrounds = ("background", "motives")

    def beliefs(self, seq: int) -> str:
        event = self.evidence.log.event(seq)
        if not isinstance(event, ev.Action):
            return ""
        seats = defaultdict(list)
        for belief in event.player_beliefs or ():
            if guess := self._guess(belief):
                seats[guess].append(belief.seat)
        parts = [self._say("guess", guess=g, group=self._group(seats[g])) for g in sorted(seats)]
        actor = self.evidence.names[event.seat]
        return self._entry(seq, "believes", actor=actor, parts=self._joined(parts)) if parts else ""

    def mood(self, seq: int) -> str:
        """Whom the village takes for wolves at a vote, as the moment `swing` counts it."""
        course, names = self.evidence.course, self.evidence.names
        if all(tally.seq != seq for tally in course.votes):
            return ""
        minds, parts = suspects_at(course, seq), []
        for seat in sorted(course.alive(seq)):
            if wary := sorted(voter for voter in minds if seat in minds[voter]):
                group = self._group(wary)
                parts.append(self._say("suspected", target=names[seat], n=len(wary), group=group))
        return self._entry(seq, "suspicion", parts=self._joined(parts)) if parts else ""

    def _with_causes(self, cited: Iterable[int], named: Collection[int]) -> set[int]:
        """An attack brings the wolves' choices, and a vote the ballots of the named."""
        events = super()._with_causes(cited, named)
        return events | {c.seq for seq in events for c in self._choices(seq, named) if c.reasoning}

    def _choices(self, seq: int, named: Collection[int]) -> list[ev.Action]:
        log = self.evidence.log
        match event := log.event(seq):
            case ev.Kill():
                return [vote for vote in log.events_of(ev.KillVote) if vote.round == event.round]
            case ev.Tally():
                vote = event.round, event.kind, event.attempt
                ballots = log.events_of(ev.Ballot)
                return [
                    b for b in ballots if b.seat in named and (b.round, b.kind, b.attempt) == vote
                ]
        return []

    def _guess(self, belief: Belief) -> str:
        language = self.evidence.language
        if belief.role != "unknown":
            return ROLE_NAMES[language][belief.role]
        return "" if belief.camp == "unknown" else CAMP_NAMES[language][belief.camp]

    def _group(self, seats: Iterable[int]) -> str:
        return listed([self.evidence.names[seat] for seat in seats], self.evidence.language)
