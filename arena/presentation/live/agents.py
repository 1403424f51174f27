"""What an outside agent is told. Until the game's end it is the view that a model would get."""

from dataclasses import asdict

from django.urls import reverse

from arena.presentation.live.states import State, event_fields
from arena.seats.models import Seat
from arena.seats.queries import timetable_of
from games.werewolf.rules.view import SeatView


def agent_state(seat: Seat, now: float) -> State:
    """There is a view only with a turn or at the end: else the engine is ahead of the table."""
    number, timetable = seat.player.seat, timetable_of(seat.table)
    path = reverse("agent-seat", args=[seat.token])
    state: State = {"path": path, "over": False, "turn": None, "view": None}
    if timetable is None:
        return state
    turn = timetable.turn_at(number, now)
    if turn and now < turn.deadline:
        timing = {"number": turn.number, "deadline": turn.deadline}
        state["turn"] = asdict(turn.decision) | timing
    state["over"] = timetable.is_over(now)
    if state["turn"] or state["over"]:
        state["view"] = _view(timetable.engine.view(number))
    return state


def _view(view: SeatView) -> State:
    return {
        "seat": view.seat,
        "role": view.role,
        "language": view.language,
        # Sorted: the order of the deal would say who sits where.
        "board": dict(sorted(view.board.items())),
        "rules": view.rules.model_dump(mode="json"),
        "allies": [{"seat": seat, "role": role} for seat, role in view.allies.items()],
        "alive": view.alive,
        "sheriff": view.sheriff,
        "events": [event_fields(event) for event in view.events],
    }
