"""The JSON schema of a seat's reply."""

from typing import Any

from games.llm.schemas import one_of, strict_object
from games.rules.decisions import Decision
from games.rules.roles import CAMPS
from games.rules.view import SeatView


def reply_schema(view: SeatView, decision: Decision) -> dict[str, Any]:
    """Thoughts come first so that they lead to the action, and beliefs last: a reply that is
    cut off then still has its action."""
    others = [seat for seat in view.seats if seat != view.seat]
    fields: dict[str, Any] = {"reasoning": {"type": "string"}}
    if decision.choices:
        fields["choice"] = one_of(decision.choices)
    if decision.targets:
        fields["target"] = one_of([*decision.targets, "none"])
    if decision.needs_text:
        fields["text"] = {"type": "string"}
    if decision.type == "speech":
        check = strict_object(seat=one_of(others), camp=one_of(CAMPS))
        fields["claims"] = strict_object(
            role=one_of(["none", *view.board]),
            checks={"type": "array", "items": check, "maxItems": len(others)},
        )
    guess = {"camp": one_of([*CAMPS, "unknown"]), "role": one_of([*view.board, "unknown"])}
    belief = strict_object(
        seat=one_of(others),
        **guess,
        confidence={"type": "number"},
        sees_me_as=strict_object(**guess),
    )
    fields["player_beliefs"] = {
        "type": "array",
        "items": belief,
        "minItems": len(others),
        "maxItems": len(others),
    }
    return strict_object(**fields)
