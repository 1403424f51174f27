"""The log in plain words: what a writer works from, and what a line is held against."""

import json
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, Generic, TypeVar

from games.core.languages import Language, listed
from games.core.words import WordFile
from games.logs import AnyLog
from games.werewolf.moments import Claim, Course
from games.werewolf.rules import events as ev
from games.werewolf.rules.log import GameLog
from games.werewolf.vocabulary import CAMP_NAMES, ROLE_NAMES, WIN_TYPE_NAMES, phase_name, seat_name
from summaries.names import other_spellings, personas, story_names

Log = TypeVar("Log", bound=AnyLog, covariant=True)

plain_words = WordFile("summaries", "evidence").say
# The field whose value picks among the wordings of a type of event.
_VARIANTS = ("kind", "runs", "withdraws", "winner")


def quoted(text: str, limit: int | None = None) -> str:
    """On one line and in quotes, so that a speech cannot pose as an event or as a prompt.

    Cut to a limit, it keeps both ends: players open with their claim and close with their vote.
    """
    if limit is not None and len(text) > limit:
        tail = limit // 3
        text = f"{text[: limit - tail]}…{text[len(text) - tail :]}"
    return json.dumps(" ".join(text.split()), ensure_ascii=False).replace("<|", "< |")


def period(event: ev.Event) -> tuple[int, ev.Phase]:
    """The night or day that an event belongs to. The night's dead are logged at dawn."""
    overnight = isinstance(event, ev.Dawn) or getattr(event, "cause", "") in ("knife", "poison")
    return event.round, "night" if overnight else event.phase


class BaseEvidence(ABC, Generic[Log]):
    """Every event but its thoughts and beliefs, so visitors may read it."""

    def __init__(self, log: Log, language: Language) -> None:
        self.log: Log = log
        self.language = language
        self.names = story_names(log, language)
        self.spellings = other_spellings(log)
        self._personas = personas(log)
        # A line may also go by the names in the log, as far as each fits one seat.
        uses = Counter(player.name.lower() for player in log.players)
        logged = {p.name.lower(): p.seat for p in log.players if p.kind == "model"}
        self.aliases = {**{n: logged[n] for n in logged if uses[n] == 1}, **self.spellings}

    def exists(self, seq: int) -> bool:
        return 1 <= seq <= len(self.log.events)

    def is_citation(self, cited: Sequence[int]) -> bool:
        """It names some events, and all of them exist."""
        return bool(cited) and all(map(self.exists, cited))

    def behind(self, cited: Iterable[int]) -> list[int]:
        return sorted(set(filter(self.exists, cited)))

    def cast(self) -> list[str]:
        return [self.player(seat) for seat in self.names]

    def legend(self) -> list[str]:
        """What an editor has to know to read any event."""
        return []

    def settled(self) -> list[str]:
        """What needs no citation: the players' roles and fates, and the result."""
        return [*self.cast(), self.what(self.log.outcome)]

    def introduced(self, seat: int) -> str:
        """The name, with the persona by which the speeches know the player."""
        if persona := self._personas.get(seat):
            return self._say("persona", name=self.names[seat], persona=quoted(persona))
        return self.names[seat]

    def line(self, seq: int, limit: int | None = None) -> str:
        """An event with its number and time. `limit` is for the words of a speech."""
        event = self.log.event(seq)
        return self.entry(event, self.what(event, limit))

    def entry(self, event: Any, what: str) -> str:
        return self._say("line", seq=event.seq, when=self.when(event), what=what)

    @abstractmethod
    def role(self, seat: int) -> str: ...

    @abstractmethod
    def player(self, seat: int) -> str: ...

    @abstractmethod
    def when(self, event: Any) -> str: ...

    @abstractmethod
    def scene(self, event: Any) -> str:
        """The heading under which a replay shows the event."""

    @abstractmethod
    def what(self, event: Any, limit: int | None = None) -> str: ...

    def _say(self, key: str, **slots: object) -> str:
        return plain_words(key, self.language, **slots)


class Evidence(BaseEvidence[GameLog]):
    """Of a game of Werewolf."""

    def __init__(self, log: GameLog, language: Language) -> None:
        super().__init__(log, language)
        self.course = Course(log)

    def behind(self, cited: Iterable[int]) -> list[int]:
        """The cited events, with the cause of each death and the death that each blow dealt."""
        events = set(filter(self.exists, cited))
        for death in self.course.deaths.values():
            if events & (pair := {death.seq, self.course.cause_of(death).seq}):
                events |= pair
        return sorted(events)

    def player(self, seat: int) -> str:
        fate = self._say("lives")
        if death := self.course.deaths.get(seat):
            fate = self._say("dies", cause=self._say(f"cause.{death.cause}"), when=self.when(death))
        number, name = seat_name(seat, self.language), self.introduced(seat)
        who = name if name.startswith(number) else self._say("seated", seat=number, name=name)
        return self._say("player", who=who, role=self.role(seat), fate=fate)

    def role(self, seat: int) -> str:
        return ROLE_NAMES[self.language][self.course.roles[seat]]

    def scene(self, event: ev.Event) -> str:
        return phase_name(event.phase, event.round, self.language)

    def when(self, event: ev.Event) -> str:
        round, phase = period(event)
        return phase_name(phase, round, self.language)

    def what(self, event: ev.Event, limit: int | None = None) -> str:
        variant = [str(getattr(event, field)) for field in _VARIANTS if hasattr(event, field)]
        slots: dict[str, object] = {
            "actor": self._name(getattr(event, "seat", None)),
            "target": self._name(getattr(event, "target", None)),
            "group": self._group(getattr(event, "targets", ())),
        }
        match event:
            case ev.Speech() | ev.WolfChat():
                slots["words"] = quoted(event.text, limit)
            case ev.Check() | ev.Challenge():
                slots["camp"] = CAMP_NAMES[self.language][event.result] if event.result else "–"
            case ev.Death():
                slots["cause"] = self._say(f"cause.{event.cause}")
            case ev.Tally():
                slots |= {"attempt": event.attempt, "votes": self._votes(event)}
            case ev.Reveal():
                slots["role"] = ROLE_NAMES[self.language][event.role]
            case ev.GameOver():
                slots["how"] = WIN_TYPE_NAMES[self.language][event.win_type]
        what = self._say(f"event.{'_'.join([event.type, *variant])}", **slots)
        return " ".join([what, *self._also_told(event)])

    def _also_told(self, event: ev.Event) -> list[str]:
        """What the tables of some imported games learn along with an event."""
        match event:
            case ev.Speech(to=int(seat)):
                return [self._say("addressed", target=self._name(seat))]
            case ev.Dawn(saved=int(seat)):
                return [self._say("saved", target=self._name(seat))]
            case ev.Reveal(will=ev.Will() as will):
                camp = CAMP_NAMES[self.language][will.camp]
                return [self._say("will", target=self._name(will.seat), camp=camp)]
        return []

    def claim(self, claim: Claim) -> str:
        actor = self._name(claim.seat)
        if claim.role:
            return self._say("claims_role", actor=actor, role=ROLE_NAMES[self.language][claim.role])
        camp = CAMP_NAMES[self.language][claim.camp or "village"]
        return self._say("claims_check", actor=actor, target=self._name(claim.target), camp=camp)

    def _votes(self, tally: ev.Tally) -> str:
        def voters(target: int | None) -> str:
            return self._group(b.seat for b in tally.ballots if b.target == target)

        parts = [
            self._say("votes", n=f"{count:g}", target=self._name(seat), group=voters(seat))
            for seat, count in tally.counts().items()
        ]
        if any(ballot.target is None for ballot in tally.ballots):
            parts.append(self._say("abstained", group=voters(None)))
        return self._say("semicolon").join(parts) or "–"

    def _name(self, seat: int | None) -> str:
        return self.names[seat] if seat else self._say("nobody")

    def _group(self, seats: Iterable[int]) -> str:
        return listed([self.names[seat] for seat in seats], self.language) or self._say("nobody")
