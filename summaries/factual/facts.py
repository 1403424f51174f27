"""A fact is one thing that a story can say: the name of a phrase, and what fills it."""

from dataclasses import dataclass, replace

from games.werewolf.moments import Course, Moment
from games.werewolf.moments.course import is_narrow, lead, voters
from games.werewolf.moments.curve import has_beliefs
from games.werewolf.rules import events as ev
from games.werewolf.rules.roles import Camp, camp_of


@dataclass(frozen=True, slots=True)
class Fact:
    key: str
    events: tuple[int, ...] = ()
    actor: int | None = None
    target: int | None = None
    group: tuple[int, ...] = ()
    numbers: tuple[float, ...] = ()
    # Who gains by it, and whose doing it is. A camp can do its foes a favour.
    favours: Camp | None = None
    done_by: Camp | None = None


def fact_of(course: Course, moment: Moment) -> Fact:
    """The most telling thing that is true of a moment: what led to it, where the log shows that."""
    fact, doer = _told(course, moment), _doer(course, moment)
    # These tell of the pack's ballots, however many of the village voted along.
    shared = doer == "village" and fact.key in ("exile_by_pack", "exile_pushed")
    return replace(fact, done_by=None if shared else doer)


def _doer(course: Course, moment: Moment) -> Camp | None:
    cause = course.log.event(moment.events[0])
    if moment.kind in ("night_kill", "self_knife"):
        return "wolves"
    if moment.seat:
        return camp_of(course.roles[moment.seat])
    return _carried_by(course, cause) if isinstance(cause, ev.Tally) else None


def _carried_by(course: Course, tally: ev.Tally) -> Camp | None:
    """The camp that cast most of the ballots against whoever was voted out."""
    good, bad = len(voters(tally) & course.village), len(voters(tally) - course.village)
    return "village" if good > bad else "wolves" if bad > good else None


def _told(course: Course, moment: Moment) -> Fact:
    match moment.kind:
        case "wolf_exiled" | "wrong_exile" | "deciding_vote" | "wolf_votes_wolf":
            return _exile(course, moment)
        case "night_kill":
            return _kill(course, moment)
        case "swing":
            key = "swing" if has_beliefs(course) else "swing_votes"
            side = _against(course, moment.target)
            return Fact(key, moment.events, None, moment.target, (), moment.shift or (), side)
    return Fact(
        _key(course, moment),
        moment.events,
        moment.seat,
        moment.target,
        moment.seats,
        favours=_favours(course, moment),
    )


def _key(course: Course, moment: Moment) -> str:
    kind, seat, target = moment.kind, moment.seat, moment.target
    if kind in ("save", "protection", "poison_miss") and seat == target:
        return f"{kind}_self"
    if mistake := moment.mistake:
        if mistake.kind == "wasted_move":
            return "mistake_vote"
        own_check = mistake.topic == "checked" and course.roles[mistake.seat] == "seer"
        return f"mistake_{'check' if own_check else 'fact'}{'_self' if seat == target else ''}"
    if kind == "self_knife" and seat:
        return "self_knife_bait"
    if kind == "self_knife" and len(moment.events) > 1:
        return "self_knife_fatal"
    if kind == "false_seer" and target:
        return "false_seer_frames"
    if kind == "seer_duel" and moment.events[0] < moment.seq:
        return "seer_duel_answered"
    if kind == "sheriff" and target in course.wolves:
        return "sheriff_wolf"
    if kind == "wolf_found" and seat:
        tonight = course.log.event(moment.seq).round
        return kind if course.survives_the_night(seat, tonight) else "wolf_found_dying"
    return kind


def _favours(course: Course, moment: Moment) -> Camp | None:
    match moment.kind:
        case "wolf_found" | "challenge_hit":
            return "village"
        case "false_seer" | "deep_wolf" | "challenge_miss":
            return "wolves"
        case "self_knife":
            return "wolves" if moment.seat else None
        case "poison_hit" | "poison_miss" | "shot_hit" | "shot_miss" | "costly_mistake":
            return _against(course, moment.target)
        case "save" | "protection" | "sheriff":
            return "village" if moment.target in course.village else "wolves"
    return None


def _against(course: Course, seat: int | None) -> Camp:
    return "wolves" if seat in course.village else "village"


def _kill(course: Course, moment: Moment) -> Fact:
    assert moment.target
    kill, events, key = course.log.event(moment.seq), moment.events, "kill"
    rescuers = course.rescuers(kill) if isinstance(kill, ev.Kill) else []
    if {type(rescuer) for rescuer in rescuers} == {ev.Guard, ev.Potion}:
        key, events = "kill_overdose", (*events, *(rescuer.seq for rescuer in rescuers))
    elif moment.target not in course.village:
        key = "kill_ally"
    elif moment.target in course.gods:
        key = "kill_god"
        if claim := course.role_claim(moment.target, course.roles[moment.target], moment.seq):
            key, events = "kill_claimant", (*events, claim.seq)
    return Fact(key, events, target=moment.target, favours=_against(course, moment.target))


def _exile(course: Course, moment: Moment) -> Fact:
    tally = course.log.event(moment.events[0])
    assert moment.target
    side = _against(course, moment.target)
    if not isinstance(tally, ev.Tally) or not voters(tally):
        return Fact("exile_uncounted", moment.events, target=moment.target, favours=side)
    first, second = lead(tally)
    why = _why_good(course, tally) if side == "wolves" else _why_wolf(course, tally)
    if first == second:  # some tables break a tie by lot
        why = Fact("exile_uncounted")
    elif moment.kind == "wolf_votes_wolf":
        why = Fact("exile_by_pack", group=moment.seats)
    elif why is None and is_narrow(tally):
        why = Fact("exile_narrow")
    why = why or Fact("exile_wrong" if side == "wolves" else "exile_right")
    events = (*moment.events, *why.events)
    return Fact(why.key, events, why.actor, moment.target, why.group, (first, second), side)


def _why_wolf(course: Course, tally: ev.Tally) -> Fact | None:
    assert tally.target
    bluff = course.role_claim(tally.target, "seer", tally.seq)
    if bluff and _carried_by(course, tally) == "village":
        return Fact("exile_bluffer", (bluff.seq,))
    for claim in course.accusations(tally.target, tally.seq):
        for check in course.log.events_of(ev.Check):
            same = (check.seat, check.target, check.result) == (claim.seat, tally.target, "wolves")
            if same and check.seq < claim.seq and tally.target in course.wolves:
                return Fact("exile_checked", (check.seq, claim.seq), claim.seat)
    return None


def _why_good(course: Course, tally: ev.Tally) -> Fact | None:
    assert tally.target
    truth = course.role_claim(tally.target, "seer", tally.seq)
    if truth and course.roles[tally.target] == "seer":
        for seat in sorted(course.alive(tally.seq) - course.village):
            if bluff := course.role_claim(seat, "seer", tally.seq):
                return Fact("exile_seer", (bluff.seq, truth.seq), seat)
    for claim in course.accusations(tally.target, tally.seq):
        if claim.seat not in course.village:
            return Fact("exile_framed", (claim.seq,), claim.seat)
    first, second = lead(tally)
    pack = voters(tally) & course.wolves
    pushed = sum(ballot.weight for ballot in tally.ballots if ballot.seat in pack)
    if len(pack) > 1 and first - pushed <= second:
        return Fact("exile_pushed", group=tuple(sorted(pack)))
    return None
