from collections.abc import Iterator

from games.werewolf.moments.course import Course
from games.werewolf.moments.moment import Moment, MomentKind
from games.werewolf.rules import events as ev


def checks(course: Course) -> Iterator[Moment]:
    found: set[int] = set()
    for check in course.log.events_of(ev.Check):
        if check.result == "wolves" and check.target in course.wolves - found:
            found.add(check.target)
            yield Moment("wolf_found", check.seq, check.seq, (check.seq,), check.seat, check.target)


def clearings(course: Course) -> Iterator[Moment]:
    for check in course.log.events_of(ev.Check):
        if check.result == "village" and check.target in course.village:
            yield Moment("good_found", check.seq, check.seq, (check.seq,), check.seat, check.target)


def knives(course: Course) -> Iterator[Moment]:
    for kill in course.kills.values():
        if kill.target in course.wolves:
            yield _self_knife(course, kill)
        elif kill.target and course.survives_the_night(kill.target, kill.round):
            yield from _rescue(course, kill)
    for seat, death in course.deaths.items():
        if death.cause == "knife" and seat not in course.wolves:
            cause = course.cause_of(death)
            emphasis = 2 if course.roles[seat] == "seer" else 1.5 if seat in course.gods else 1
            # Only the knife itself: the witch and the seer, who follow, have moments of their own.
            events = (cause.seq, death.seq)
            yield Moment("night_kill", cause.seq, cause.seq, events, target=seat, emphasis=emphasis)


def poisonings(course: Course) -> Iterator[Moment]:
    for potion in course.log.events_of(ev.Potion):
        death = course.death(potion.target, "poison", potion.round)
        if potion.kind == "poison" and death:
            kind: MomentKind = "poison_miss" if death.target in course.village else "poison_hit"
            events = (potion.seq, death.seq)
            yield Moment(kind, potion.seq, potion.seq, events, potion.seat, death.target)


def _self_knife(course: Course, kill: ev.Kill) -> Moment:
    """Its `seat` is the witch, if she takes the bait."""
    assert kill.target
    for rescuer in course.rescuers(kill):
        if isinstance(rescuer, ev.Potion) and course.survives_the_night(kill.target, kill.round):
            span, events = course.span(kill.seq, rescuer.seq), (kill.seq, rescuer.seq)
            return Moment("self_knife", *span, events, rescuer.seat, kill.target, emphasis=1.2)
    death = course.death(kill.target, "knife", kill.round)
    evidence = (kill.seq, death.seq) if death else (kill.seq,)
    return Moment("self_knife", kill.seq, kill.seq, evidence, target=kill.target)


def _rescue(course: Course, kill: ev.Kill) -> Iterator[Moment]:
    for rescuer in course.rescuers(kill)[:1]:
        yield Moment(
            "save" if isinstance(rescuer, ev.Potion) else "protection",
            *course.span(kill.seq, rescuer.seq),
            (kill.seq, rescuer.seq),
            rescuer.seat,
            kill.target,
            emphasis=1.3 if kill.target in course.gods else 1,
        )
