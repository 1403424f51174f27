"""Where a seat goes against its own word. It takes no model, not even to find the claims."""

from collections.abc import Iterator

from games.core.mistakes import Mistake
from games.werewolf.mistakes.mistake import Kind
from games.werewolf.moments.claims import Claim
from games.werewolf.moments.course import Course
from games.werewolf.rules.events import Ballot, VoteKind
from games.werewolf.rules.roles import Camp

# For each kind of vote: the camp that a villager would not vote for, and what it is called when
# the voter has put its target in that camp aloud, or in its private beliefs.
_ODD_BALLOTS: dict[VoteKind, tuple[Camp, Kind, Kind]] = {
    "exile": ("village", "exiles_own_good", "exiles_believed_good"),
    "sheriff": ("wolves", "elects_own_wolf", "elects_believed_wolf"),
}


def changed_claims(course: Course) -> Iterator[Mistake]:
    """To take up a pose or to drop one is play, so the change alone establishes nothing."""
    standing: dict[tuple[int, int | None], Claim] = {}
    for claim in course.claims:
        earlier = standing.get((claim.seat, claim.target), claim)
        standing[claim.seat, claim.target] = claim
        before, after = earlier.role or earlier.camp or "", claim.role or claim.camp or ""
        if before != after:
            yield Mistake(
                "changed_check" if claim.target else "changed_role",
                claim.seat,
                claim.seq,
                claim.quote,
                against=(earlier.seq,),
                standing="not_established",
                said_in="speech",
                target=claim.target,
                stated=after,
                known=before,
            )


def odd_ballots(course: Course) -> Iterator[Mistake]:
    for ballot in course.log.events_of(Ballot):
        seat, target = ballot.seat, ballot.target
        if target is None:
            continue
        camp, aloud, in_private = _ODD_BALLOTS[ballot.kind]
        checks = {
            claim.target: claim
            for claim in course.claims
            if claim.seat == seat and claim.target and claim.seq < ballot.seq
        }
        cleared = {other for other, claim in checks.items() if claim.camp == camp}
        believed = {belief.seat for belief in ballot.player_beliefs or () if belief.camp == camp}
        offered = choices(course, ballot)
        if target in cleared and offered - cleared:
            yield Mistake(
                aloud,
                seat,
                ballot.seq,
                against=(checks[target].seq,),
                # Whoever made the check up is not bound by it.
                standing="mistake" if course.roles[seat] == "seer" else "not_established",
                target=target,
            )
        # Wolves vote for those whom they know to be good: that is their game.
        elif seat in course.village and target in believed and offered - believed:
            yield Mistake(
                in_private, seat, ballot.seq, against=(ballot.seq,), said_in="belief", target=target
            )


def choices(course: Course, ballot: Ballot) -> set[int]:
    """Whom the voter could have named. Choosing among equals contradicts nothing."""
    for event in reversed(course.log.events[: ballot.seq]):
        if event.type == "tally" and ballot.attempt == 2:
            counts = event.counts()
            return {s for s in counts if counts[s] == max(counts.values())} - {ballot.seat}
        if event.type == "candidates" and ballot.kind == "sheriff":
            return set(event.targets)
    return course.alive(ballot.seq) - {ballot.seat}
