"""What one seat may know. Players are handed this, never the table."""

from collections.abc import Mapping
from dataclasses import dataclass

from games.werewolf.rules.board import Rules
from games.werewolf.rules.events import Action, Event
from games.werewolf.rules.roles import Role

# Gaps in `seq` and `step` would tell who acted at night, and `seen_by` would name the pack.
_BOOKKEEPING = {"seq": 0, "seen_by": ()}
_OWN_ACTION = {**_BOOKKEEPING, "step": 0}
_OTHERS_ACTION = {**_OWN_ACTION, "reasoning": None, "player_beliefs": None, "fault": None}


@dataclass(frozen=True, slots=True)
class SeatView:
    seat: int
    role: Role
    language: str
    # How many of each role were dealt.
    board: Mapping[Role, int]
    rules: Rules
    # A wolf's fellow wolves; empty for everyone else.
    allies: Mapping[int, Role]
    alive: tuple[int, ...]
    sheriff: int | None
    # What the seat has seen, with `seq`, `step` and `seen_by` blank. Only its own decisions
    # keep their reasoning and beliefs.
    events: tuple[Event, ...]

    @property
    def seats(self) -> range:
        return range(1, sum(self.board.values()) + 1)


def redact(event: Event, *, own: bool = False) -> Event:
    """An event as a seat is shown it; `own` for the seat whose decision it is."""
    if not isinstance(event, Action):
        return event.model_copy(update=_BOOKKEEPING)
    return event.model_copy(update=_OWN_ACTION if own else _OTHERS_ACTION)
