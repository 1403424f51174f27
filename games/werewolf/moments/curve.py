"""How near the village is to the truth as a game goes on: 0 is fooled, 0.5 clueless, 1 right."""

from statistics import fmean

from games.werewolf.moments.course import Course
from games.werewolf.rules import events as ev
from games.werewolf.rules.beliefs import Belief
from games.werewolf.rules.log import GameLog

CLUELESS = 0.5


def village_curve(log: GameLog) -> list[tuple[int, float]]:
    """Points of (seq, nearness), from beliefs, or from ballots where there are none."""
    course = Course(log)
    points = _from_beliefs(course) if has_beliefs(course) else _from_ballots(course)
    curve = {1: CLUELESS} | dict(points)
    curve[log.outcome.seq] = curve[max(curve)]
    return [(seq, round(nearness, 3)) for seq, nearness in curve.items()]


def has_beliefs(course: Course) -> bool:
    return any(
        belief.camp != "unknown"
        for action in course.log.events_of(ev.Action)
        if action.seat in course.village
        for belief in action.player_beliefs or ()
    )


def _from_beliefs(course: Course) -> list[tuple[int, float]]:
    latest = dict.fromkeys(course.village, CLUELESS)
    points = []
    for action in course.log.events_of(ev.Action):
        if action.seat in course.village and action.player_beliefs and not action.fault:
            latest[action.seat] = _nearness(course, action.seat, action.player_beliefs)
            present = course.village & course.alive(action.seq) | {action.seat}
            points.append((action.seq, fmean(latest[seat] for seat in present)))
    return points


def _nearness(course: Course, observer: int, beliefs: tuple[Belief, ...]) -> float:
    """Both camps weigh the same, or calling everybody good would pass for insight."""
    suspicion = {belief.seat: _suspicion(belief) for belief in beliefs}
    foes = [suspicion.get(seat, CLUELESS) for seat in course.roles.keys() - course.village]
    friends = [suspicion.get(seat, CLUELESS) for seat in course.village - {observer}]
    return (1 + fmean(foes or [CLUELESS]) - fmean(friends or [CLUELESS])) / 2


def _suspicion(belief: Belief) -> float:
    if belief.camp == "unknown":
        return CLUELESS
    sure = 1.0 if belief.confidence is None else max(belief.confidence, CLUELESS)
    return sure if belief.camp == "wolves" else 1 - sure


def _from_ballots(course: Course) -> list[tuple[int, float]]:
    points = []
    for tally in course.votes:
        if cast := [ballot for ballot in tally.ballots if ballot.seat in course.village]:
            worth = [
                CLUELESS if ballot.target is None else float(ballot.target not in course.village)
                for ballot in cast
            ]
            points.append((tally.seq, fmean(worth)))
    return points
