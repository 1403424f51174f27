"""What one camp's seats can learn from a finished game."""

from dataclasses import dataclass

from games.werewolf.rules.beliefs import Belief
from games.werewolf.rules.events import Action, Death, GameOver, Speech, Tally
from games.werewolf.rules.log import GameLog
from games.werewolf.rules.roles import CAMPS, Camp, Role, camp_of

_MISREADS, _MISJUDGEMENTS = 3, 2
_USUAL_CONFIDENCE = 0.5


@dataclass(frozen=True, slots=True)
class Error:
    """A belief that proved wrong, and the decision that it came with."""

    action: Action
    belief: Belief


@dataclass(frozen=True, slots=True)
class Review:
    camp: Camp
    roles: dict[int, Role]
    outcome: GameOver
    # The claims of a role, the exile votes and the deaths.
    course: list[Speech | Tally | Death]
    # It took another seat for the wrong camp, or for the wrong role.
    misreads: list[Error]
    # It thought that another seat took it for one camp, while that seat took it for the other.
    misjudgements: list[Error]


def review(log: GameLog, camp: Camp) -> Review:
    roles = log.roles
    misreads, misjudgements = [], []
    held: dict[tuple[int, int], str] = {}
    for action in log.events_of(Action):
        for belief in action.player_beliefs or ():
            held[action.seat, belief.seat] = belief.camp
            if camp_of(roles[action.seat]) != camp:
                continue
            truth = roles[belief.seat]
            if {belief.camp, belief.role} - {"unknown", camp_of(truth), truth}:
                misreads.append(Error(action, belief))
            if {belief.sees_me_as.camp, held.get((belief.seat, action.seat))} == set(CAMPS):
                misjudgements.append(Error(action, belief))

    def gravity(error: Error) -> tuple[bool, bool, float, int]:
        belief = error.belief
        wrong_camp = belief.camp not in ("unknown", camp_of(roles[belief.seat]))
        acted_on = getattr(error.action, "target", None) == belief.seat
        return wrong_camp, acted_on, belief.confidence or _USUAL_CONFIDENCE, error.action.seq

    return Review(
        camp=camp,
        roles=roles,
        outcome=log.outcome,
        course=_course(log),
        misreads=_one_a_seat(sorted(misreads, key=gravity, reverse=True), _MISREADS),
        misjudgements=_one_a_seat(misjudgements[::-1], _MISJUDGEMENTS),
    )


def _course(log: GameLog) -> list[Speech | Tally | Death]:
    course: list[Speech | Tally | Death] = []
    claimed = set()
    for event in log.events:
        if isinstance(event, Death) or (isinstance(event, Tally) and event.kind == "exile"):
            course.append(event)
        elif isinstance(event, Speech) and event.claims:
            claim = event.seat, event.claims.role
            if event.claims.role not in (None, "villager") and claim not in claimed:
                claimed.add(claim)
                course.append(event)
    return course


def _one_a_seat(errors: list[Error], most: int) -> list[Error]:
    """The first of each seat that erred, since a seat repeats its beliefs at every turn."""
    firsts: dict[int, Error] = {}
    for error in errors:
        firsts.setdefault(error.action.seat, error)
    return list(firsts.values())[:most]
