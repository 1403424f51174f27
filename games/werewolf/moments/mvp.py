"""The contribution score: what each winner did for the win. See docs/stories.md."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, cast

from games.werewolf.moments.course import Course, voters
from games.werewolf.moments.moment import Moment
from games.werewolf.rules import events as ev
from games.werewolf.rules.roles import camp_of

DeedKind = Literal[
    "poison_hit",
    "shot_hit",
    "challenge_hit",
    "deep_wolf",
    "wolf_found",
    "protection",
    "bait",
    "last_wolf",
    "seer_ousted",
    "save",
    "false_seer",
    "exile",
    "survival",
    "knife",
    "right_ballot",
    "wrong_ballot",
    "poison_miss",
    "shot_miss",
    "challenge_miss",
]
POINTS: dict[DeedKind, float] = {
    "poison_hit": 3,
    "shot_hit": 3,
    "challenge_hit": 3,
    "deep_wolf": 2.5,
    "wolf_found": 2,
    "protection": 2,
    "bait": 2,
    "last_wolf": 2,
    "seer_ousted": 2,
    "save": 1.5,
    "false_seer": 1.5,
    "exile": 1,
    "survival": 1,
    "knife": 0.5,
    "right_ballot": 0.5,
    "wrong_ballot": -0.5,
    "poison_miss": -2,
    "shot_miss": -2,
    "challenge_miss": -2,
}
SHORT_LIST = 3
CLOSE_ENOUGH = 2  # points behind the best


@dataclass(frozen=True, slots=True)
class Deed:
    kind: DeedKind
    seat: int
    target: int | None
    events: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Contribution:
    seat: int
    deeds: tuple[Deed, ...]

    @property
    def score(self) -> float:
        return sum(POINTS[deed.kind] for deed in self.deeds)


def contributions(course: Course, moments: Sequence[Moment]) -> list[Contribution]:
    """The winners, best first; a tie goes to whoever lasted longer. A draw has none."""
    outcome = course.log.outcome
    deeds = [*_plays(course, moments), *_ballots(course), *_knives(course)]
    alive = course.alive(outcome.seq)
    for seat in alive:
        alone = len(course.wolves) > 1 and alive & course.wolves == {seat}
        deeds.append(Deed("last_wolf" if alone else "survival", seat, None, (outcome.seq,)))
    winners = [
        Contribution(seat, tuple(deed for deed in deeds if deed.seat == seat))
        for seat, role in course.roles.items()
        if camp_of(role) == outcome.winner
    ]
    return sorted(winners, key=lambda c: (-c.score, -course.deaths.get(c.seat, outcome).seq))


def short_list(course: Course, moments: Sequence[Moment]) -> list[Contribution]:
    """Those whom a writer may name as the MVP, best first."""
    best = contributions(course, moments)[:SHORT_LIST]
    return [winner for winner in best if winner.score >= best[0].score - CLOSE_ENOUGH]


def _plays(course: Course, moments: Sequence[Moment]) -> Iterator[Deed]:
    for moment in moments:
        seat, target, events = moment.seat, moment.target, moment.events
        if seat is None:
            continue
        if moment.kind in POINTS:
            yield Deed(cast(DeedKind, moment.kind), seat, target, events)
        elif moment.kind == "self_knife" and target:
            yield Deed("bait", target, None, events)
        elif moment.kind == "seer_duel" and target:
            death = course.deaths.get(target)
            ousted = death and death.cause == "exile" and death.seq > moment.seq
            if death and ousted and seat in course.alive(death.seq):
                vote = course.cause_of(death)
                yield Deed("seer_ousted", seat, target, (*events, vote.seq, death.seq))


def _ballots(course: Course) -> Iterator[Deed]:
    for tally in course.votes:
        death = course.exile(tally)
        for ballot in tally.ballots:
            if ballot.target is None:
                continue
            seat, target = ballot.seat, ballot.target
            against_foe = (seat in course.village) != (target in course.village)
            if against_foe and death and seat in voters(tally):
                yield Deed("exile", seat, target, (tally.seq, death.seq))
            elif seat in course.village:
                # A wolf's stray ballot may be cover, so it neither earns nor costs.
                kind: DeedKind = "right_ballot" if against_foe else "wrong_ballot"
                yield Deed(kind, seat, target, (tally.seq,))


def _knives(course: Course) -> Iterator[Deed]:
    for vote in course.log.events_of(ev.KillVote):
        death = course.death(vote.target, "knife", vote.round)
        if death and death.target in course.gods:
            yield Deed("knife", vote.seat, death.target, (vote.seq, death.seq))
