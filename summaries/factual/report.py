"""The summary: the line-up, the nights and days that turned the game, and the result."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from games.werewolf.moments import Course, Moment
from games.werewolf.moments.ranking import BLUNDERS, weight
from games.werewolf.rules import events as ev
from games.werewolf.rules.roles import Camp, camp_of
from summaries.evidence import period
from summaries.factual.facts import Fact, fact_of
from summaries.factual.narrator import Narrator
from summaries.factual.outcome import result_of
from summaries.story import Line

MAX_BEATS = 5
# A sentence takes its best moment, then a second and a third if they weigh this much.
WORTH_A_CLAUSE = (0, 3, 7)
# Readers keep count of who is out, and above all of the wolves.
DEATH_BONUS, WOLF_BONUS = 3, 5


@dataclass
class Beat:
    """One night or day, which becomes one sentence."""

    round: int
    phase: ev.Phase
    moments: list[Moment] = field(default_factory=list)

    @property
    def place(self) -> int:
        return 2 * self.round + (self.phase == "day")


def summary_of(course: Course, moments: Sequence[Moment], narrator: Narrator) -> list[Line]:
    lineup = _lineup(course)
    lines = [narrator.line([narrator.say("lineup", lineup), narrator.link("stop")], [lineup])]
    # Whose way each night and day went, by its place in the game.
    tide: dict[int, Camp | None] = {}
    for beat in beats_of(course, moments, MAX_BEATS):
        facts = in_context([fact_of(course, moment) for moment in beat.moments])
        momentum, side = tide.get(beat.place - 1), _side(course, beat, facts)
        lines.append(_sentence(course, beat, facts, momentum, narrator))
        # A run is remarked on once; after that it goes without saying.
        tide[beat.place] = None if side == momentum else side
    result = result_of(course)
    parts, facts = [narrator.say("result", result)], [result]
    for moment in [m for m in moments if m.kind == "deep_wolf"][:1]:
        facts.append(fact_of(course, moment))
        parts.append(narrator.say("aside", facts[-1]))
    return [*lines, narrator.line([*parts, narrator.link("stop")], facts)]


def _lineup(course: Course) -> Fact:
    """Roles are in the log's header and in no event, so this cites the start of the game."""
    wolves = tuple(sorted(course.wolves))
    seers = [seat for seat, role in course.roles.items() if role == "seer"]
    key = "pack" if len(wolves) > 1 else "lone_wolf" if wolves else "no_wolf"
    if wolves and len(seers) == 1:
        return Fact(f"{key}_and_seer", (1,), target=seers[0], group=wolves)
    return Fact(key, (1,), group=wolves)


def beats_of(course: Course, moments: Sequence[Moment], most: int | None = None) -> list[Beat]:
    last_out = moments[-1].target

    def worth(moment: Moment) -> float:
        out = _casualty(course, moment)
        if out and out == last_out:
            return 100 + weight(moment)
        fade = 0.5 if moment.kind in BLUNDERS and course.is_decided(moment.seq) else 1
        return fade * weight(moment) + DEATH_BONUS * bool(out) + WOLF_BONUS * (out in course.wolves)

    beats: dict[tuple[int, ev.Phase], Beat] = {}
    # Swings and deep cover grow over days, so they belong to no one sentence.
    told = [moment for moment in moments[:-1] if moment.kind not in ("swing", "deep_wolf")]
    for moment in sorted(told, key=worth, reverse=True):
        when = _when(course, moment)
        chosen = beats.setdefault(when, Beat(*when)).moments
        room = len(chosen) < len(WORTH_A_CLAUSE) and worth(moment) >= WORTH_A_CLAUSE[len(chosen)]
        if room and not any(_repeats(course, moment, other) for other in chosen):
            chosen.append(moment)
    best = sorted(beats.values(), key=lambda beat: -sum(map(worth, beat.moments)))[:most]
    for beat in best:
        # The check goes last wherever a table puts it, for it may be the victim's last act.
        beat.moments.sort(key=lambda moment: (moment.kind == "wolf_found", moment.seq))
    return sorted(best, key=lambda beat: beat.place)


def _when(course: Course, moment: Moment) -> tuple[int, ev.Phase]:
    event = course.log.event(moment.seq)
    # A log may show a knife by its death alone, which is announced by day.
    return event.round, "night" if moment.kind == "night_kill" else event.phase


def _repeats(course: Course, moment: Moment, other: Moment) -> bool:
    if moment.mistake or other.mistake:  # It tells of the vote that followed.
        return _casualty(course, moment) == _casualty(course, other)
    bluffs = {moment.kind, other.kind} <= {"false_seer", "seer_duel"}
    return bluffs or moment.events == other.events


def _casualty(course: Course, moment: Moment) -> int | None:
    if moment.kind in ("self_destruct", "challenge_miss"):
        return moment.seat
    death = course.deaths.get(moment.target) if moment.target else None
    return death.target if death and death.seq in moment.events else None


def in_context(facts: list[Fact]) -> list[Fact]:
    """A vote that settles the duel just told need not introduce the duellists again."""
    told = facts[:1]
    for earlier, fact in pairwise(facts):
        duel = earlier.key.startswith("seer_duel")
        if duel and (fact.key, fact.actor) == ("exile_seer", earlier.actor):
            fact = replace(fact, key="duel_lost")
        elif duel and (fact.key, fact.target) == ("exile_bluffer", earlier.actor):
            fact = replace(fact, key="duel_won")
        told.append(fact)
    return told


def _sentence(
    course: Course, beat: Beat, facts: list[Fact], momentum: Camp | None, narrator: Narrator
) -> Line:
    last = course.final_death()
    ends = beat.round > 1 and last is not None and any(last.seq in fact.events for fact in facts)
    key = f"last_{beat.phase}" if ends else _opener(course, beat, facts, momentum)
    opener = Fact(key, numbers=(beat.round,))
    parts = [narrator.say("opener", opener), narrator.say("clause", facts[0])]
    for position, (earlier, fact) in enumerate(pairwise(facts), 2):
        turns = {earlier.favours, fact.favours} == {"village", "wolves"}
        link = "pause" if position < len(facts) else "but" if turns else "and"
        if fact.key in ("wolf_found_dying", "duel_lost", "duel_won"):
            link = "pause"
        parts += [narrator.link(link), narrator.say("clause", fact)]
    if len(facts) < len(WORTH_A_CLAUSE) and (standing := _standing(course, beat)):
        facts = [*facts, standing]
        parts.append(narrator.say("aside", standing))
    return narrator.line([*parts, narrator.link("stop")], facts)


def _deaths(course: Course, beat: Beat) -> list[ev.Death]:
    return [death for death in course.deaths.values() if period(death) == (beat.round, beat.phase)]


def _side(course: Course, beat: Beat, facts: list[Fact]) -> Camp | None:
    """The camp that gains by all that is told, and loses nobody in what is not."""
    side, *others = {fact.favours for fact in facts}
    bereaved = {camp_of(course.roles[death.target]) for death in _deaths(course, beat)}
    return None if others or side in bereaved else side


def _opener(course: Course, beat: Beat, facts: list[Fact], momentum: Camp | None) -> str:
    """The opening phrase's key, which may say that a camp strikes again or strikes back."""
    side, doers = _side(course, beat, facts), {fact.done_by for fact in facts}
    if side and momentum and doers == {side}:
        return f"{beat.phase}_{side}_{'again' if side == momentum else 'back'}"
    if momentum and (beat.phase, side, doers) == ("day", "wolves", {"village"}):
        return "day_blunder"
    if beat.round == 0:
        return "prologue"
    # Day 1 is not the first day of a game that opens by day.
    first = beat.round == 1 and (beat.phase == "night" or course.log.events[0].round > 0)
    return f"first_{beat.phase}" if first else beat.phase


def _standing(course: Course, beat: Beat) -> Fact | None:
    """One wolf left, or the camps level, if this sentence tells all the deaths that did it."""
    deaths = _deaths(course, beat)
    told = {_casualty(course, moment) for moment in beat.moments}
    if not deaths or course.final_death() in deaths or any(d.target not in told for d in deaths):
        return None
    before, after = course.alive(deaths[0].seq), course.alive(deaths[-1].seq + 1)
    wolves, events = after & course.wolves, tuple(death.seq for death in deaths)
    possessed = after - course.wolves - course.village
    if possessed or before - after != {death.target for death in deaths}:
        return None
    if len(wolves) == 1 < len(before & course.wolves):
        return Fact("last_wolf", events, actor=min(wolves))
    if 2 * len(wolves) == len(after) and 2 * len(before & course.wolves) < len(before):
        return Fact("level", events, numbers=(len(wolves), len(after - wolves)))
    return None
