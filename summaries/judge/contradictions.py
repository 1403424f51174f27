"""Where a seat goes against its own word. It takes no model, not even to find the claims."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from games.werewolf.moments import Claim, Course, claims_by_patterns
from games.werewolf.rules.events import Ballot, VoteKind
from games.werewolf.rules.log import GameLog
from games.werewolf.rules.roles import Camp

Kind = Literal[
    "changed_role",
    "changed_check",
    "exiles_own_good",
    "elects_own_wolf",
    "exiles_believed_good",
    "elects_believed_wolf",
]

# For each kind of vote: the camp that a villager would not vote for, and what it is called when
# the voter has put its target in that camp aloud, or in its private beliefs.
_ODD_BALLOTS: dict[VoteKind, tuple[Camp, Kind, Kind]] = {
    "exile": ("village", "exiles_own_good", "exiles_believed_good"),
    "sheriff": ("wolves", "elects_own_wolf", "elects_believed_wolf"),
}


@dataclass(frozen=True, slots=True)
class Contradiction:
    """What `seat` does in event `seq` goes against what it stated in event `earlier`."""

    kind: Kind
    seat: int
    earlier: int
    seq: int
    target: int | None = None
    # The role or the camp that was claimed first, and then.
    before: str = ""
    after: str = ""


def find_contradictions(log: GameLog) -> list[Contradiction]:
    course = Course(log, claims_by_patterns(log))
    found = [*_changed_claims(course.claims), *_odd_ballots(course)]
    return sorted(found, key=lambda contradiction: contradiction.seq)


def _changed_claims(claims: list[Claim]) -> Iterator[Contradiction]:
    standing: dict[tuple[int, int | None], Claim] = {}
    for claim in claims:
        earlier = standing.get((claim.seat, claim.target), claim)
        standing[claim.seat, claim.target] = claim
        before, after = earlier.role or earlier.camp or "", claim.role or claim.camp or ""
        if before != after:
            kind: Kind = "changed_check" if claim.target else "changed_role"
            yield Contradiction(
                kind, claim.seat, earlier.seq, claim.seq, claim.target, before, after
            )


def _odd_ballots(course: Course) -> Iterator[Contradiction]:
    for ballot in course.log.events_of(Ballot):
        if ballot.target is None:
            continue
        camp, aloud, in_private = _ODD_BALLOTS[ballot.kind]
        checks = {
            claim.target: claim
            for claim in course.claims
            if claim.seat == ballot.seat and claim.target and claim.seq < ballot.seq
        }
        cleared = {seat for seat, claim in checks.items() if claim.camp == camp}
        believed = {belief.seat for belief in ballot.player_beliefs or () if belief.camp == camp}
        choices = _choices(course, ballot)
        if ballot.target in cleared and choices - cleared:
            earlier = checks[ballot.target].seq
            yield Contradiction(aloud, ballot.seat, earlier, ballot.seq, ballot.target)
        # Wolves vote for those whom they know to be good: that is their game.
        elif ballot.seat in course.village and ballot.target in believed and choices - believed:
            yield Contradiction(in_private, ballot.seat, ballot.seq, ballot.seq, ballot.target)


def _choices(course: Course, ballot: Ballot) -> set[int]:
    """Whom the voter could have named. Choosing among equals contradicts nothing."""
    for event in reversed(course.log.events[: ballot.seq]):
        if event.type == "tally" and ballot.attempt == 2:
            counts = event.counts()
            return {s for s in counts if counts[s] == max(counts.values())} - {ballot.seat}
        if event.type == "candidates" and ballot.kind == "sheriff":
            return set(event.targets)
    return course.alive(ballot.seq) - {ballot.seat}
