"""Moments of the day that the table sees happen: votes, shots, shown cards and the end."""

from collections.abc import Iterator

from games.werewolf.moments.course import Course, is_narrow, lead, voters
from games.werewolf.moments.moment import Moment, MomentKind
from games.werewolf.rules import events as ev


def exiles(course: Course) -> Iterator[Moment]:
    """One vote can be several moments. The ranking keeps the best of them."""
    for tally in course.votes:
        if not (death := course.exile(tally)):
            continue
        seat = death.target
        span, events = course.span(tally.seq, death.seq), (tally.seq, death.seq)
        if seat in course.village:
            emphasis = 2 if course.roles[seat] == "seer" else 1.3 if seat in course.gods else 1
            yield Moment("wrong_exile", *span, events, target=seat, emphasis=emphasis)
        else:
            yield Moment("wolf_exiled", *span, events, target=seat)
        if seat in course.wolves and (pack := sorted(voters(tally) & course.wolves - {seat})):
            yield Moment("wolf_votes_wolf", *span, events, target=seat, seats=tuple(pack))
        if is_narrow(tally) and not course.is_decided(tally.seq):
            yield Moment("deciding_vote", *span, events, target=seat)


def last_pleas(course: Course) -> Iterator[Moment]:
    """What each exiled player last said before the vote."""
    for tally in course.votes:
        if death := course.exile(tally):
            spoken = [
                speech.seq
                for speech in course.log.events_of(ev.Speech)
                if (speech.seat, speech.round) == (death.target, tally.round)
                and speech.seq < tally.seq
                and speech.text
            ]
            for seq in spoken[-1:]:
                yield Moment("last_plea", seq, seq, (seq, tally.seq, death.seq), death.target)


def runoffs(course: Course) -> Iterator[Moment]:
    again = {tally.round for tally in course.votes if tally.attempt == 2}
    again |= {
        speech.round
        for tally in course.votes
        for speech in course.log.events[tally.seq : tally.seq + 1]
        if isinstance(speech, ev.Speech) and speech.kind == "runoff"
    }
    for tally in course.votes:
        top = lead(tally)[0]
        tied = tuple(seat for seat, votes in tally.counts().items() if votes == top)
        if tally.attempt == 1 and tally.target is None and len(tied) > 1 and tally.round in again:
            yield Moment("runoff", tally.seq, tally.seq, (tally.seq,), seats=tied)


def shots(course: Course) -> Iterator[Moment]:
    for shot in course.log.events_of(ev.Shot):
        parting = shot.seat in course.deaths and course.deaths[shot.seat].round == shot.round
        if parting and (death := course.death(shot.target, "shot", shot.round)):
            friendly = (shot.seat in course.village) == (death.target in course.village)
            kind: MomentKind = "shot_miss" if friendly else "shot_hit"
            span = course.span(shot.seq, death.seq)
            yield Moment(kind, *span, (shot.seq, death.seq), shot.seat, death.target)


def challenges(course: Course) -> Iterator[Moment]:
    for duel in course.log.events_of(ev.Challenge):
        if death := course.death(duel.loser, "challenge", duel.round):
            kind: MomentKind = "challenge_hit" if duel.result == "wolves" else "challenge_miss"
            span = course.span(duel.seq, death.seq)
            yield Moment(kind, *span, (duel.seq, death.seq), duel.seat, duel.target)


def reveals(course: Course) -> Iterator[Moment]:
    for event in course.log.events:
        seq = event.seq
        if isinstance(event, ev.SelfDestruct):
            yield Moment("self_destruct", seq, seq, (seq,), event.seat)
        elif isinstance(event, ev.IdiotReveal):
            vote = max((tally.seq for tally in course.votes if tally.seq < seq), default=seq)
            yield Moment("idiot_reveal", *course.span(vote, seq), (vote, seq), target=event.target)
        elif isinstance(event, ev.Sheriff) and event.target:
            emphasis = 1 if event.target in course.village else 1.8
            yield Moment("sheriff", seq, seq, (seq,), target=event.target, emphasis=emphasis)


def ending(course: Course) -> Moment:
    """The blow that ends the game, played through to the result."""
    end = course.log.outcome.seq
    death = course.final_death()
    if death is None:
        return Moment("finale", end, end, (end,))
    cause = course.cause_of(death)
    start = next(seq for seq in range(cause.seq, end + 1) if course.span(seq, end)[1] == end)
    kind: MomentKind = "deciding_vote" if death.cause == "exile" else "finale"
    return Moment(kind, start, end, (cause.seq, death.seq, end), target=death.target)
