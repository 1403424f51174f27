"""What a player thinks in private, and what it asserts in public."""

from typing import Any, Literal

from pydantic import model_validator

from games.core.records import Record, Seat, omitted_if
from games.werewolf.rules.roles import Camp, Role

Unknown = Literal["unknown"]


class _Opinion(Record):
    @model_validator(mode="before")
    @classmethod
    def _unknown_is_missing(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        return {field: value for field, value in given.items() if value not in ("unknown", None)}


class Guess(_Opinion):
    camp: Camp | Unknown = "unknown"
    role: Role | Unknown = "unknown"


class Belief(_Opinion):
    """Who another seat is (first order), and who that seat takes the observer for (second)."""

    seat: Seat
    camp: Camp | Unknown = "unknown"
    role: Role | Unknown = "unknown"
    confidence: float | None = omitted_if(None, ge=0, le=1, description="In the camp.")
    sees_me_as: Guess = Guess()


class ClaimedCheck(Record):
    seat: Seat
    camp: Camp


class Claims(_Opinion):
    """What a speaker asserts, true or not."""

    role: Role | None = omitted_if(None)
    checks: tuple[ClaimedCheck, ...] = omitted_if(())
