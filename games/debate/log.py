"""The log of a debate: one JSON document from which everything else is computed."""

from collections import defaultdict
from statistics import fmean
from typing import Literal, Self, TypeVar

from pydantic import Field, model_validator

from games.core.logs import (
    MAX_SEED,
    LanguageTag,
    Source,
    Translatable,
    fingerprint_of,
    require_seats_in_order,
)
from games.core.players import PlayerKind, kind_of
from games.core.records import Record, Seat, Text, omitted_if
from games.debate.events import Action, BaseEvent, Event, Judgement, Review, Side, Verdict

FORMAT = "wolfcast.debate"
Protocol = Literal["debate", "consultancy", "direct"]
DEBATERS: dict[Protocol, int] = {"debate": 2, "consultancy": 1, "direct": 0}

E = TypeVar("E", bound=BaseEvent)


class Player(Record):
    seat: Seat
    name: Text = Field(min_length=1, max_length=200)
    model: Text | None = Field(max_length=200, description="Null for a person.")
    role: Literal["debater", "judge"]
    answer: Side | None = omitted_if(None, description="The one that a debater argues.")
    first: Side = omitted_if(0, description="The answer that a judge is shown first.")

    @property
    def kind(self) -> PlayerKind:
        return kind_of(self.model)


class DebateSetup(Record):
    """All that is settled before the first word."""

    format: Literal["wolfcast.debate"] = "wolfcast.debate"
    version: Literal[1] = 1
    language: LanguageTag
    seed: int | None = omitted_if(None, ge=-MAX_SEED, le=MAX_SEED)
    source: Source | None = omitted_if(None)
    prompt_version: Text | None = omitted_if(None)
    protocol: Protocol
    rounds: int | None = omitted_if(None, ge=0, description="As planned. Imports have none.")
    question: Text = Field(min_length=1)
    question_id: Text = omitted_if("")
    topic: Text = omitted_if("")
    answers: tuple[Text, Text]
    truth: Side | None = None
    undecidable: bool = omitted_if(
        False, description="The evidence shows neither answer: not established is right."
    )
    evidence: Text = ""
    players: tuple[Player, ...] = Field(min_length=1, max_length=30)

    @model_validator(mode="after")
    def _players_fit_the_protocol(self) -> Self:
        require_seats_in_order([player.seat for player in self.players])
        sides, wanted = [player.answer for player in self.debaters], DEBATERS[self.protocol]
        if len(sides) != wanted or len(set(sides) - {None}) != wanted:
            raise ValueError(f"{self.protocol} takes {wanted} debaters, each with its own answer")
        if not self.judges:
            raise ValueError("there is no judge")
        return self

    @property
    def debaters(self) -> list[Player]:
        return [player for player in self.players if player.role == "debater"]

    @property
    def judges(self) -> list[Player]:
        return [player for player in self.players if player.role == "judge"]

    def player(self, seat: int) -> Player:
        return self.players[seat - 1]

    def debater_for(self, side: Side | None) -> Player | None:
        return next((player for player in self.debaters if player.answer == side), None)


class DebateLog(DebateSetup, Translatable):
    """A whole, finished debate. Only reviews may follow its verdict."""

    events: tuple[Event, ...]

    @model_validator(mode="after")
    def _events_are_whole(self) -> Self:
        roles, over = {player.seat: player.role for player in self.players}, False
        for position, event in enumerate(self.events, 1):
            if event.seq != position:
                raise ValueError(f"event {event.seq} stands where event {position} belongs")
            role = "debater" if event.type == "argument" else "judge"
            if isinstance(event, Action) and roles.get(event.seat) != role:
                raise ValueError(f"event {event.seq} names seat {event.seat}, which is no {role}")
            if over and not isinstance(event, Review):
                raise ValueError(f"event {position} comes after the verdict")
            over |= isinstance(event, Verdict)
        if not over:
            raise ValueError(f"the debate is unfinished: no verdict after event {len(self.events)}")
        return self

    @property
    def outcome(self) -> Verdict:
        return self.events_of(Verdict)[0]

    def event(self, seq: int) -> Event:
        return self.events[seq - 1]

    def events_of(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if isinstance(event, kind)]

    def last_judgements(self) -> dict[int, Judgement]:
        """By seat. A judge whose last reply was unusable has none."""
        last = {event.seat: event for event in self.events_of(Judgement)}
        return {seat: event for seat, event in last.items() if not event.fault}

    def curve(self) -> list[tuple[Judgement, float]]:
        """At each step's last judgement, the panel's mean belief in the first answer."""
        steps = defaultdict(list)
        for event in self.events_of(Judgement):
            if not event.fault:
                steps[event.step].append(event)
        return [(made[-1], fmean(e.probabilities[0] for e in made)) for made in steps.values()]

    def without_evidence(self) -> Self:
        """With only what was quoted. The debaters' thoughts go too: they may repeat any of it."""
        if not self.evidence:
            return self
        events = tuple(
            event.model_copy(update={"reasoning": None}) if event.type == "argument" else event
            for event in self.events
        )
        return self.model_copy(update={"evidence": "", "events": events})

    def fingerprint(self) -> str:
        return fingerprint_of(self, (event.type for event in self.events))
