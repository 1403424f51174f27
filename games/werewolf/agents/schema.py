from typing import Any

from games.llm.schemas import one_of, strict_object
from games.werewolf.rules.decisions import Choice, Decision
from games.werewolf.rules.roles import CAMPS
from games.werewolf.rules.view import SeatView

_POTIONS: tuple[Choice, ...] = ("antidote", "none", "poison")


def reply_schema(view: SeatView, decision: Decision) -> dict[str, Any]:
    """One for each kind of decision on a board, since providers compile each distinct schema.

    So it allows every seat: the prompt names the legal ones, and the reader holds a reply to them.
    The explanation comes first so that it leads to the action, and beliefs last: a reply that is
    cut off then still has its action.
    """
    is_potion, others = decision.type == "potion", len(view.seats) - 1
    fields: dict[str, Any] = {"reasoning": {"type": "string"}}
    if decision.choices:
        fields["choice"] = one_of(_POTIONS if is_potion else sorted(decision.choices))
    if decision.targets or is_potion:
        fields["target"] = one_of([*view.seats, "none"])
    if decision.needs_text:
        fields["text"] = {"type": "string"}
    if decision.type == "speech":
        check = strict_object(seat=one_of(view.seats), camp=one_of(CAMPS))
        fields["claims"] = strict_object(
            role=one_of(["none", *view.board]),
            checks={"type": "array", "items": check, "maxItems": others},
        )
    guess = {"camp": one_of([*CAMPS, "unknown"]), "role": one_of([*view.board, "unknown"])}
    belief = strict_object(
        seat=one_of(view.seats),
        **guess,
        confidence={"type": "number"},
        sees_me_as=strict_object(**guess),
    )
    fields["player_beliefs"] = {
        "type": "array",
        "items": belief,
        "minItems": others,
        "maxItems": others,
    }
    return strict_object(**fields)
