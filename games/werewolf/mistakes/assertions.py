"""What a seat states as fact, in the few forms that code can hold against the log."""

from typing import Literal

from games.core.records import Record, Seat, Text, omitted_if
from games.werewolf.moments.claims import Claim
from games.werewolf.rules.roles import Camp, Role

Topic = Literal["role", "checked"]


class Assertion(Record):
    seq: int
    said_in: Literal["thought", "speech"]
    topic: Topic
    quote: Text = ""
    target: Seat | None = omitted_if(None)
    role: Role | None = omitted_if(None)
    camp: Camp | None = omitted_if(None)


def claimed(claim: Claim) -> Assertion:
    return Assertion(
        seq=claim.seq,
        said_in="speech",
        topic="checked" if claim.target else "role",
        quote=claim.quote,
        target=claim.target,
        role=claim.role,
        camp=claim.camp,
    )
