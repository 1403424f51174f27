"""Find every moment of a game, and choose the few that are worth a marker."""

from collections.abc import Sequence

from games.werewolf.moments import day, minds, mistakes, night
from games.werewolf.moments.course import Course
from games.werewolf.moments.moment import Moment, MomentKind

MIN_HIGHLIGHTS, MAX_HIGHLIGHTS = 5, 10
WEIGHTS: dict[MomentKind, float] = {
    "finale": 10,
    "costly_mistake": 9.8,
    "seer_duel": 9.5,
    "self_knife": 9,
    "challenge_hit": 9,
    "challenge_miss": 8.5,
    "false_seer": 8.5,
    "role_duel": 8,
    "self_destruct": 8,
    "shot_hit": 8,
    "poison_hit": 8,
    "deep_wolf": 7.5,
    "wolf_votes_wolf": 7,
    "shot_miss": 7,
    "poison_miss": 7,
    "idiot_reveal": 7,
    "protection": 6.5,
    "wolf_found": 6,
    "deciding_vote": 6,
    "runoff": 5.5,
    "save": 5,
    "wolf_exiled": 5,
    "wrong_exile": 4.5,
    "swing": 4,
    "night_kill": 3,
    "sheriff": 3,
    "last_plea": 1,
    "good_found": 0.9,
}
BLUNDERS: frozenset[MomentKind] = frozenset(
    {"poison_miss", "shot_miss", "challenge_miss", "wrong_exile"}
)
# A moment fades for each one already chosen of its kind, and in its night or day.
SAME_KIND, SAME_PHASE = 0.65, 0.75
# Past the minimum, a faded moment must still be worth this much.
WORTH_A_MARKER = 3.5

_DETECTORS = (
    night.knives,
    night.poisonings,
    night.checks,
    day.exiles,
    day.runoffs,
    day.shots,
    day.challenges,
    day.reveals,
    minds.bluffs,
    minds.deep_wolves,
    minds.swings,
    mistakes.costly_mistakes,
)


def find_moments(course: Course) -> list[Moment]:
    """Every moment in order of time. The last is always the end of the game."""
    found = [moment for detector in _DETECTORS for moment in detector(course)]
    return [*sorted(found, key=lambda moment: moment.seq), day.ending(course)]


def weight(moment: Moment) -> float:
    return WEIGHTS[moment.kind] * moment.emphasis


def choose_highlights(course: Course, moments: Sequence[Moment]) -> list[Moment]:
    """The best of `find_moments`, the end first and then by rank. No two of them overlap."""
    *rest, ending = moments
    chosen = [ending]
    rest = [m for m in rest if not (m.kind in BLUNDERS and course.is_decided(m.seq))]
    # Too slight for a story, but they bring a short game up to the minimum.
    rest += [*day.last_pleas(course), *night.clearings(course)]

    def phase(moment: Moment) -> tuple[int, str]:
        event = course.log.event(moment.seq)
        return event.round, event.phase

    def worth(moment: Moment) -> float:
        same_kind = sum(other.kind == moment.kind for other in chosen)
        same_phase = sum(phase(other) == phase(moment) for other in chosen)
        return weight(moment) * SAME_KIND**same_kind * SAME_PHASE**same_phase

    while len(chosen) < MAX_HIGHLIGHTS:
        rest = [moment for moment in rest if not moment.overlaps(chosen[-1])]
        best = max(rest, key=worth, default=None)
        if best is None or (len(chosen) >= MIN_HIGHLIGHTS and worth(best) < WORTH_A_MARKER):
            break
        chosen.append(best)
    return chosen
