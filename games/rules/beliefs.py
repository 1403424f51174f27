"""What a player thinks in private, and what it asserts in public."""

from typing import Literal

from games.rules.records import Record, Seat, omitted_if
from games.rules.roles import Camp, Role

Unknown = Literal["unknown"]


class Guess(Record):
    camp: Camp | Unknown = "unknown"
    role: Role | Unknown = "unknown"


class Belief(Record):
    """Who another seat is (first order), and who that seat takes the observer for (second)."""

    seat: Seat
    camp: Camp | Unknown = "unknown"
    role: Role | Unknown = "unknown"
    confidence: float | None = omitted_if(None, ge=0, le=1, description="In the camp.")
    sees_me_as: Guess = Guess()


class ClaimedCheck(Record):
    seat: Seat
    camp: Camp


class Claims(Record):
    """What a speaker asserts, true or not."""

    role: Role | None = omitted_if(None)
    checks: tuple[ClaimedCheck, ...] = omitted_if(())
