"""Speeches and votes by day, as the exile and the sheriff's election share them."""

from collections.abc import Mapping, Sequence

from games.werewolf.rules import events as ev
from games.werewolf.rules.deaths import die
from games.werewolf.rules.decisions import Decision
from games.werewolf.rules.roles import WOLVES
from games.werewolf.rules.table import Announce, Ask, Script, Table, Talk

SHERIFF_WEIGHT = 1.5


class DayEnded(Exception):
    """A wolf has self-destructed or lost to the knight, so there is no more talk and no vote."""

    def __init__(self, deaths: Mapping[int, ev.Cause]) -> None:
        self.deaths = deaths


def speeches(table: Table, kind: ev.SpeechKind, speakers: Sequence[int]) -> Script[None]:
    turns = [_turn(table, kind, seat) for seat in speakers]
    if not (interruption := (yield Talk(turns, table.rules.self_destruct))):
        return
    action = interruption.action
    if isinstance(action, ev.SelfDestruct):
        raise DayEnded({action.seat: "self_destruct"})
    table.has_challenge = False
    if action.result == "wolves":
        raise DayEnded({action.target: "challenge"})
    yield from die(table, {action.seat: "challenge"})
    yield from speeches(
        table, kind, [t.seat for t in interruption.unheard if t.seat in table.alive]
    )


def _turn(table: Table, kind: ev.SpeechKind, seat: int) -> Decision:
    role = table.roles[seat]
    if role in WOLVES and table.rules.self_destruct:
        return table.decision(seat, "speech", kind=kind, choices=("speak", "self_destruct"))
    # During the election the night's dead are still seated, and he may be one of them.
    if role == "knight" and table.has_challenge and not table.is_electing:
        choices, targets = ("speak", "challenge"), table.others(seat)
        return table.decision(seat, "speech", kind=kind, choices=choices, targets=targets)
    return table.decision(seat, "speech", kind=kind)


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
        # A tied knight may have died in place of his speech.
        voters, leaders = ([s for s in seats if s in table.alive] for seats in (voters, leaders))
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
