"""The game log: one JSON document from which everything else is computed."""

from typing import Any, Literal, Self, TypeVar

from pydantic import Field, ValidationInfo, model_validator

from games.core.logs import (
    MAX_SEED,
    LanguageTag,
    Source,
    Translatable,
    fingerprint_of,
    parse_document,
    require_seats_in_order,
)
from games.core.players import PlayerKind, kind_of
from games.core.records import Record, Seat, Text, omitted_if
from games.werewolf.rules.board import Rules
from games.werewolf.rules.events import BaseEvent, Event, GameOver, seats_named
from games.werewolf.rules.roles import Role

FORMAT = "wolfcast.game"

E = TypeVar("E", bound=BaseEvent)


class LoggedPlaybook(Record):
    version: int = Field(ge=1)
    digest: str = Field(pattern=r"^[0-9a-f]{12}$", description="Equal for equal notes.")


class Player(Record):
    seat: Seat
    name: Text = Field(min_length=1, max_length=200)
    role: Role
    model: Text | None = Field(max_length=200, description="Null for a person.")
    playbook: LoggedPlaybook | None = omitted_if(None)

    @property
    def kind(self) -> PlayerKind:
        return kind_of(self.model)

    @property
    def is_remote(self) -> bool:
        """Whether the table has to wait for its answers."""
        return self.kind in ("human", "agent")


class LoggedBoard(Record):
    name: Text = Field(min_length=1, max_length=60)
    rules: Rules = Rules()
    house_rules: bool = omitted_if(
        False, description="Played under other rules: recorded as played, and not refereed."
    )


class Setup(Record):
    """All that is settled before the first night."""

    format: Literal["wolfcast.game"] = "wolfcast.game"
    version: Literal[1] = 1
    language: LanguageTag
    seed: int | None = Field(default=None, ge=-MAX_SEED, le=MAX_SEED)
    source: Source | None = omitted_if(None)
    prompt_version: Text | None = omitted_if(None)
    board: LoggedBoard
    players: tuple[Player, ...] = Field(min_length=3, max_length=30)

    @model_validator(mode="after")
    def _seats_count_from_one(self) -> Self:
        require_seats_in_order([player.seat for player in self.players])
        return self

    @property
    def roles(self) -> dict[int, Role]:
        return {player.seat: player.role for player in self.players}

    def player(self, seat: int) -> Player:
        return self.players[seat - 1]


class GameLog(Setup, Translatable):
    """A whole, finished game of Werewolf."""

    events: tuple[Event, ...]

    @model_validator(mode="after")
    def _events_are_whole(self, info: ValidationInfo) -> Self:
        if info.context == "sealed":  # It was checked before it was sealed.
            return self
        seats = self.roles.keys()
        for position, event in enumerate(self.events, 1):
            if event.seq != position:
                raise ValueError(f"event {event.seq} stands where event {position} belongs")
            if strangers := seats_named(event) - seats:
                raise ValueError(f"event {event.seq} names seat {min(strangers)}, which is empty")
            if isinstance(event, GameOver) and position < len(self.events):
                raise ValueError(f"event {position + 1} comes after the end of the game")
        if not self.events or not isinstance(self.events[-1], GameOver):
            raise ValueError(f"the game is unfinished: no game_over after event {len(self.events)}")
        return self

    @property
    def outcome(self) -> GameOver:
        outcome = self.events[-1]
        assert isinstance(outcome, GameOver)
        return outcome

    def event(self, seq: int) -> Event:
        return self.events[seq - 1]

    def events_of(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if isinstance(event, kind)]

    def fingerprint(self) -> str:
        return fingerprint_of(self, (event.type for event in self.events))


def parse_log(document: Any) -> GameLog:
    """Read a log from parsed JSON, or say what is wrong with it and where."""
    return parse_document(GameLog, document)


def log_schema() -> dict[str, Any]:
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **GameLog.model_json_schema(),
    }
