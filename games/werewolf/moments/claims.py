"""What players assert in public. A claim shows what was said, never that it is so."""

from dataclasses import dataclass

from games.werewolf.rules.events import Speech
from games.werewolf.rules.log import GameLog
from games.werewolf.rules.roles import Camp, Role


@dataclass(frozen=True, slots=True)
class Claim:
    """In speech `seq`, `seat` claims a `role`, or to have checked `target` and found a `camp`."""

    seq: int
    seat: int
    role: Role | None = None
    target: int | None = None
    camp: Camp | None = None
    quote: str = ""  # the very words, where the claim was read from the text


def stated_claims(log: GameLog) -> list[Claim]:
    """The claims that speakers gave along with their speeches."""
    claims = []
    for speech in log.events_of(Speech):
        if speech.claims is None:
            continue
        if speech.claims.role:
            claims.append(Claim(speech.seq, speech.seat, role=speech.claims.role))
        claims += [
            Claim(speech.seq, speech.seat, target=check.seat, camp=check.camp)
            for check in speech.claims.checks
        ]
    return claims
