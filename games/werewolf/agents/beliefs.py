"""Reads a reply's beliefs and claims. What is broken counts as unknown, and costs no action."""

from typing import Any

from games.llm.fields import fields_of, probability_in
from games.werewolf.agents.synonyms import camp_in, role_in, seat_in
from games.werewolf.rules.beliefs import Belief, ClaimedCheck, Claims, Guess
from games.werewolf.rules.view import SeatView


def read_beliefs(value: Any, view: SeatView) -> tuple[Belief, ...]:
    said: dict[int, set[Belief]] = {}
    for seat, entry in _by_seat(value, view):
        if seat != view.seat:
            belief = Belief(
                seat=seat,
                **dict(_guess(entry)),
                confidence=probability_in(entry.get("confidence")),
                sees_me_as=_guess(fields_of(entry.get("seesmeas"))),
            )
            said.setdefault(seat, set()).add(belief)
    return tuple(_agreed(said[seat]) for seat in sorted(said))


def read_claims(value: Any, view: SeatView) -> Claims | None:
    fields = fields_of(value)
    checks = dict.fromkeys(
        ClaimedCheck(seat=seat, camp=camp)
        for seat, entry in _by_seat(fields.get("checks"), view)
        if (camp := camp_in(entry.get("camp")))
    )
    role = role_in(fields.get("role"))
    return Claims(role=role, checks=tuple(checks)) if role or checks else None


def _by_seat(value: Any, view: SeatView) -> list[tuple[int, dict[str, Any]]]:
    """The entries of a list that name their seats, or of an object that is keyed by seat."""
    if isinstance(value, dict):
        entries = [{"seat": seat, **fields_of(entry)} for seat, entry in value.items()]
    else:
        entries = [fields_of(entry) for entry in value] if isinstance(value, list) else []
    named = [(seat_in(entry.get("seat", entry.get("player"))), entry) for entry in entries]
    return [(seat, entry) for seat, entry in named if seat is not None and seat in view.seats]


def _guess(fields: dict[str, Any]) -> Guess:
    return Guess(
        camp=camp_in(fields.get("camp")) or "unknown", role=role_in(fields.get("role")) or "unknown"
    )


def _agreed(beliefs: set[Belief]) -> Belief:
    """A seat that was listed twice, differently, is unknown."""
    first, *others = beliefs
    return Belief(seat=first.seat) if others else first
