"""Events that tell a seat something about another: the truth, or a lie."""

from collections.abc import Iterator
from dataclasses import dataclass

from games.werewolf.rules import events as ev
from games.werewolf.rules.roles import GODS
from games.werewolf.scoring.minds import Minds, Question


@dataclass(frozen=True, slots=True)
class Telling:
    """An event says something about `target` on one question."""

    event: ev.Event
    step: int
    target: int
    question: Question


class Tellings:
    def __init__(self, minds: Minds) -> None:
        self._minds = minds
        self._truths: list[Telling] = []
        self._lies: list[Telling] = []
        step = 0
        for event in minds.log.events:
            step = event.step if isinstance(event, ev.Action) else step
            self._truths += [Telling(event, step, *about) for about in self._disclosed(event)]
            self._lies += [Telling(event, step, *about) for about in self._misstated(event)]

    def disclosures(self, observer: int) -> dict[tuple[int, Question], Telling]:
        """The first disclosure that the observer sees on each open target and question."""
        first: dict[tuple[int, Question], Telling] = {}
        for telling in self._seen(self._truths, observer):
            first.setdefault((telling.target, telling.question), telling)
        return first

    def false_claims(self, observer: int) -> list[Telling]:
        """Other seats' false claims about the observer's open targets."""
        heard = self._seen(self._lies, observer)
        return [lie for lie in heard if getattr(lie.event, "seat", None) != observer]

    def _seen(self, tellings: list[Telling], observer: int) -> Iterator[Telling]:
        for telling in tellings:
            is_open = telling.target in self._minds.open_targets(observer, telling.question)
            if is_open and telling.event.is_seen_by(observer):
                yield telling

    def _disclosed(self, event: ev.Event) -> Iterator[tuple[int, Question]]:
        roles, camps = self._minds.roles, self._minds.truth["camp"]
        match event:
            # A house's seer may be told that the possessed is of the village.
            case ev.Check(target=int(target)) if event.result in (None, camps[target]):
                yield target, "camp"
            case ev.SelfDestruct():
                yield event.seat, "camp"
            case ev.Shot(target=int()):
                yield event.seat, "role"
            case ev.Challenge():
                yield from ((event.seat, "role"), (event.target, "camp"))
            case ev.IdiotReveal():
                yield event.target, "role"
            case ev.Speech(claims=claims) if claims:
                role = roles[event.seat]
                if role in GODS and claims.role == role:
                    yield event.seat, "role"
                if role == "seer":
                    yield from ((c.seat, "camp") for c in claims.checks if c.camp == camps[c.seat])
            case ev.Shot() | ev.Death() | ev.Reveal() | ev.GameOver():
                pass
            case _:
                _tells_nothing: ev.Night | ev.Debate | ev.Election = event

    def _misstated(self, event: ev.Event) -> Iterator[tuple[int, Question]]:
        if isinstance(event, ev.Speech) and (claims := event.claims):
            if claims.role not in (None, self._minds.roles[event.seat]):
                yield event.seat, "role"
            camps = self._minds.truth["camp"]
            yield from ((c.seat, "camp") for c in claims.checks if c.camp != camps[c.seat])
