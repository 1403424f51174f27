"""What each seat said of the others at each step, and what it had to find out."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, get_args

from games.rules import events as ev
from games.rules.beliefs import Belief
from games.rules.log import GameLog
from games.rules.roles import WOLVES, camp_of

Question = Literal["camp", "role"]
QUESTIONS: tuple[Question, ...] = get_args(Question)
UNKNOWN = "unknown"

Answers = Mapping[Question, Mapping[int, str]]


@dataclass(frozen=True, slots=True)
class Snapshot:
    """The beliefs of one decision, with an answer (perhaps unknown) for every other seat."""

    seq: int
    step: int
    seat: int
    answers: Answers
    sees_me_as: Answers
    confidence: Mapping[int, float | None]
    # The seats that are alive at this decision.
    alive: frozenset[int]


class Minds:
    def __init__(self, log: GameLog) -> None:
        self.log = log
        self.roles = log.roles
        self.truth: Answers = {
            "camp": {seat: camp_of(role) for seat, role in self.roles.items()},
            "role": self.roles,
        }
        self.wolves = frozenset(seat for seat, role in self.roles.items() if role in WOLVES)
        self.snapshots: dict[int, list[Snapshot]] = {seat: [] for seat in self.roles}
        alive = frozenset(self.roles)
        for event in log.events if _asks_for_beliefs(log) else ():
            if isinstance(event, ev.Death):
                alive -= {event.target}
            elif isinstance(event, ev.Action) and (event.fault or event.player_beliefs is not None):
                self.snapshots[event.seat].append(self._snapshot(event, alive))
        self._steps = {seat: [s.step for s in taken] for seat, taken in self.snapshots.items()}

    def strangers(self, observer: int) -> list[int]:
        """The other seats, without a wolf's own pack."""
        known = self.wolves if observer in self.wolves else {observer}
        return [seat for seat in self.roles if seat not in known]

    def open_targets(self, observer: int, question: Question) -> list[int]:
        """The seats whose answer the observer was not told at the deal."""
        return [] if question == "camp" and observer in self.wolves else self.strangers(observer)

    def true_answers(self, observer: int, question: Question) -> Counter[str]:
        """How many open targets have each answer. Its length is the K of the formulas."""
        return Counter(self.truth[question][t] for t in self.open_targets(observer, question))

    def taken_by(self, seat: int, step: int) -> int:
        """How many snapshots a seat has at this step or before."""
        return bisect_right(self._steps[seat], step)

    def latest(self, seat: int, step: int) -> Snapshot | None:
        count = self.taken_by(seat, step)
        return self.snapshots[seat][count - 1] if count else None

    def _snapshot(self, action: ev.Action, alive: frozenset[int]) -> Snapshot:
        stated = {} if action.fault else {b.seat: b for b in action.player_beliefs or ()}
        beliefs = [stated.get(s) or Belief(seat=s) for s in self.roles if s != action.seat]
        return Snapshot(
            action.seq,
            action.step,
            action.seat,
            {q: {b.seat: getattr(b, q) for b in beliefs} for q in QUESTIONS},
            {q: {b.seat: getattr(b.sees_me_as, q) for b in beliefs} for q in QUESTIONS},
            {b.seat: b.confidence for b in beliefs},
            alive,
        )


def _asks_for_beliefs(log: GameLog) -> bool:
    """Imports have invalid replies too, but where nobody was asked, nobody kept silent."""
    actions = log.events_of(ev.Action)
    if any(action.player_beliefs is not None for action in actions):
        return True
    machines = {player.seat for player in log.players if player.kind != "human"}
    return not log.source and all(action.fault for action in actions if action.seat in machines)
