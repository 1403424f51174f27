"""The mistakes in beliefs and moves, which need no reading."""

from collections.abc import Iterator

from games.core.mistakes import Mistake
from games.werewolf.mistakes.contradictions import choices
from games.werewolf.moments.course import Course
from games.werewolf.rules.events import Action, Ballot, Check
from games.werewolf.rules.log import GameLog
from games.werewolf.scoring.logic import Reasoner
from games.werewolf.scoring.minds import Minds


def slips(log: GameLog) -> Iterator[Mistake]:
    """Each belief that its seat could prove false, where it is first held."""
    minds = Minds(log)
    for seat in log.roles:
        reasoner = Reasoner(minds, seat)
        held: set[tuple[int, str]] = set()
        listed: set[tuple[int, int]] = set()
        for found in reasoner.findings:
            if found.standing != "contradicted" or (found.target, found.answer) in held:
                continue
            held.add((found.target, found.answer))
            # A wrong camp and the wrong role that goes with it are one slip.
            if (found.seq, found.target) not in listed:
                listed.add((found.seq, found.target))
                yield Mistake(
                    "slip",
                    seat,
                    found.seq,
                    against=tuple(reasoner.grounds(found)),
                    said_in="belief",
                    target=found.target,
                    stated=found.answer,
                )


def invalid_replies(log: GameLog) -> Iterator[Mistake]:
    for action in log.events_of(Action):
        if action.fault == "invalid_reply":
            yield Mistake("invalid_reply", action.seat, action.seq)


def wasted_moves(course: Course) -> Iterator[Mistake]:
    checks: dict[tuple[int, int], Check] = {}
    for move in course.log.events:
        if not isinstance(move, Check | Ballot) or move.target is None:
            continue
        earlier = checks.get((move.seat, move.target))
        if isinstance(move, Check) and move.result:
            checks.setdefault((move.seat, move.target), move)
        # After an invalid reply the move is not the seat's own.
        if earlier is None or move.fault:
            continue
        grounds = [earlier]
        if isinstance(move, Check):
            wasted = any(
                (move.seat, seat) not in checks for seat in course.alive(move.seq) - {move.seat}
            )
        else:
            standing = (checks.get((move.seat, seat)) for seat in choices(course, move))
            wolves = [check for check in standing if check and check.result == "wolves"]
            wasted = move.kind == "exile" and earlier.result == "village" and bool(wolves)
            grounds += wolves
        if wasted:
            against = tuple(sorted(check.seq for check in grounds))
            yield Mistake("wasted_move", move.seat, move.seq, against=against, target=move.target)
