"""Speeches and votes by day, as the exile and the sheriff's election share them."""

from collections.abc import Sequence

from games.werewolf.rules import events as ev
from games.werewolf.rules.roles import WOLVES
from games.werewolf.rules.table import Announce, Ask, Script, Table, Talk

SHERIFF_WEIGHT = 1.5


class SelfDestructed(Exception):
    """A wolf has ended the day."""

    def __init__(self, seat: int) -> None:
        self.seat = seat


def speeches(table: Table, kind: ev.SpeechKind, speakers: Sequence[int]) -> Script[None]:
    interruptible = table.rules.self_destruct and kind != "last_words"
    turns = [
        table.decision(seat, "speech", kind=kind, choices=("speak", "self_destruct"))
        if interruptible and table.roles[seat] in WOLVES
        else table.decision(seat, "speech", kind=kind)
        for seat in speakers
    ]
    if explosion := (yield Talk(turns, interruptible)):
        raise SelfDestructed(explosion.seat)


def vote(
    table: Table, kind: ev.VoteKind, voters: Sequence[int], targets: Sequence[int]
) -> Script[int | None]:
    """Hold a vote, with a runoff where the rules give one, and return the seat chosen."""
    tie_rule = table.rules.tie if kind == "exile" else "runoff"
    leaders = yield from _ballots(table, kind, 1, voters, targets)
    if len(leaders) > 1 and tie_rule != "nobody":
        yield from speeches(table, "runoff", leaders)
        if tie_rule == "runoff":
            voters = [seat for seat in voters if seat not in leaders]
        leaders = yield from _ballots(table, kind, 2, voters, leaders)
    return leaders[0] if len(leaders) == 1 else None


def _ballots(
    table: Table,
    kind: ev.VoteKind,
    attempt: ev.Attempt,
    voters: Sequence[int],
    targets: Sequence[int],
) -> Script[list[int]]:
    which = {"kind": kind, "attempt": attempt}
    cast = yield Ask(
        [table.decision(seat, "ballot", targets=tuple(targets), **which) for seat in voters]
    )
    ballots = tuple(
        ev.ShownBallot(
            seat=ballot.seat,
            target=ballot.target,
            weight=SHERIFF_WEIGHT if ballot.seat == table.sheriff else 1,
        )
        for ballot in cast
    )
    counts = ev.count_votes(ballots)
    leaders = [seat for seat, votes in counts.items() if votes == max(counts.values())]
    target = leaders[0] if len(leaders) == 1 else None
    yield Announce(ev.Tally, {**which, "ballots": ballots, "target": target}, optional=not voters)
    return leaders
