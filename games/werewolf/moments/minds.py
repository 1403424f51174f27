"""Moments of deceit and persuasion: false claims, wolves in deep cover, swings of opinion."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from math import sqrt

from games.werewolf.moments.course import Course, voters
from games.werewolf.moments.curve import has_beliefs
from games.werewolf.moments.moment import Moment, MomentKind
from games.werewolf.rules import events as ev

MIN_SWING = 2  # players who change their minds
MAX_SWINGS = 2
MIN_DAYS_IN_COVER = 2


def bluffs(course: Course) -> Iterator[Moment]:
    """A villager who poses as a god shields the real one, so only the wolves' camp counts."""
    for seat in sorted(course.roles.keys() - course.village):
        if bluff := course.role_claim(seat, "seer"):
            seq = bluff.seq
            accused = [c.target for c in course.claims if c.seq == seq and c.camp == "wolves"]
            framed = next((target for target in accused if target in course.village), None)
            yield Moment("false_seer", seq, seq, (seq,), seat, framed)
        for god in sorted(course.gods):
            yield from _duel(course, seat, god)


def _duel(course: Course, wolf: int, god: int) -> Iterator[Moment]:
    role = course.roles[god]
    bluff, truth = course.role_claim(wolf, role), course.role_claim(god, role)
    if not (bluff and truth):
        return
    answer = max(bluff.seq, truth.seq)
    # Last words can start a duel, but nobody fights one with the dead of an earlier round.
    gone = [course.deaths[seat].round for seat in (wolf, god) if seat in course.deaths]
    if all(round >= course.log.event(answer).round for round in gone):
        kind: MomentKind = "seer_duel" if role == "seer" else "role_duel"
        yield Moment(kind, answer, answer, (bluff.seq, truth.seq), wolf, god)


def deep_wolves(course: Course) -> Iterator[Moment]:
    """Alive at the end, and never voted against, checked, accused or widely suspected."""
    end = course.log.outcome.seq
    if len({tally.round for tally in course.votes if tally.counts()}) < MIN_DAYS_IN_COVER:
        return
    if not all(tally.ballots for tally in course.votes):  # who knows whom those went to
        return
    noticed = {ballot.target for tally in course.votes for ballot in tally.ballots}
    noticed |= {check.target for check in course.log.events_of(ev.Check)}
    noticed |= {claim.target for claim in course.claims if claim.camp == "wolves"}
    for tally in course.votes:
        suspects = suspects_at(course, tally.seq)
        counts = Counter(seat for seats in suspects.values() for seat in seats)
        noticed |= {seat for seat, count in counts.items() if 2 * count >= len(suspects)}
    hidden = sorted(course.wolves - course.deaths.keys() - noticed)
    # Of several, the story belongs to the one who did most in the open.
    hidden.sort(key=lambda wolf: -sum(wolf in voters(tally) for tally in course.votes))
    for wolf in hidden[:1]:
        spoken = [s.seq for s in course.log.events_of(ev.Speech) if s.seat == wolf and s.text]
        seq = max(spoken, default=end)
        yield Moment("deep_wolf", seq, seq, (*(tally.seq for tally in course.votes), end), wolf)


def swings(course: Course) -> list[Moment]:
    """The largest rises in the suspicion of one seat, from one day's vote to the next.

    The rise must also hold among those who count on both days, so that it is a change of mind.
    """
    votes = [tally for tally in course.votes if tally.attempt == 1]
    by_beliefs = has_beliefs(course)
    found = []
    for earlier, tally in pairwise(votes):
        then, now = (
            suspects_at(course, vote.seq) if by_beliefs else _votes(course, vote)
            for vote in (earlier, tally)
        )
        for seat in sorted(course.alive(tally.seq)):
            before, after = (sum(seat in s for s in minds.values()) for minds in (then, now))
            turned = sum(seat in now[voter] - then[voter] for voter in then.keys() & now.keys())
            if min(turned, after - before) >= MIN_SWING:
                seq = _turning_speech(course, seat, then, tally) if by_beliefs else tally.seq
                events, emphasis = (earlier.seq, tally.seq), sqrt((after - before) / MIN_SWING)
                shift = (before, after)
                found.append(
                    Moment("swing", seq, seq, events, target=seat, shift=shift, emphasis=emphasis)
                )
    return sorted(found, key=lambda moment: -moment.emphasis)[:MAX_SWINGS]


def suspects_at(course: Course, seq: int) -> dict[int, set[int]]:
    """Whom each living member of the village last took for a wolf."""
    present = course.village & course.alive(seq)
    return {
        event.seat: {belief.seat for belief in event.player_beliefs if belief.camp == "wolves"}
        for event in course.log.events[:seq]
        if isinstance(event, ev.Action) and event.seat in present and event.player_beliefs
    }


def _votes(course: Course, tally: ev.Tally) -> dict[int, set[int]]:
    cast = [ballot for ballot in tally.ballots if ballot.seat in course.village]
    return {ballot.seat: {ballot.target} if ballot.target else set() for ballot in cast}


def _turning_speech(course: Course, seat: int, then: dict[int, set[int]], tally: ev.Tally) -> int:
    """The day's first speech by someone who has come to suspect the seat."""
    for speech in course.log.events_of(ev.Speech):
        today = speech.round == tally.round and speech.seq < tally.seq
        suspects = any(b.seat == seat and b.camp == "wolves" for b in speech.player_beliefs or ())
        if today and suspects and speech.seat in then and seat not in then[speech.seat]:
            return speech.seq
    return tally.seq
