"""What each seat said of the others at each step, and what it had to find out."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, get_args

from games.werewolf.rules import events as ev
from games.werewolf.rules.beliefs import Belief
from games.werewolf.rules.log import GameLog
from games.werewolf.rules.roles import WOLVES, camp_of

Question = Literal["camp", "role"]
QUESTIONS: tuple[Question, ...] = get_args(Question)
UNKNOWN = "unknown"
# The two orders of belief, by the field of a snapshot that holds them.
Order = Literal["answers", "sees_me_as"]
ORDERS: tuple[Order, ...] = get_args(Order)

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

    def states(self, order: Order) -> bool:
        answers: Answers = getattr(self, order)
        return any(said != UNKNOWN for by_seat in answers.values() for said in by_seat.values())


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
        self._people = {player.seat for player in log.players if player.kind == "human"}
        asked = _asks_machines(log, self._people)
        for event in log.events:
            if isinstance(event, ev.Death):
                alive -= {event.target}
            elif isinstance(event, ev.Action) and self._has_snapshot(event, asked):
                self.snapshots[event.seat].append(self._snapshot(event, alive))
        self._steps = {seat: [s.step for s in taken] for seat, taken in self.snapshots.items()}
        self._orders = self._scored_orders()

    def scored(self, seat: int, order: Order) -> list[Snapshot]:
        """The seat's snapshots, or none where it was not asked for this order of belief."""
        return self.snapshots[seat] if order in self._orders[seat] else []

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

    def _has_snapshot(self, action: ev.Action, machines_asked: bool) -> bool:
        if action.seat in self._people:
            return bool(action.player_beliefs)
        return machines_asked and bool(action.fault or action.player_beliefs is not None)

    def _scored_orders(self) -> dict[int, set[Order]]:
        """Our own prompts ask for both. Of a person or an import, only the answers can tell."""
        stated = {
            seat: {order for order in ORDERS if any(s.states(order) for s in taken)}
            for seat, taken in self.snapshots.items()
        }
        machines = stated.keys() - self._people
        asked = {order for seat in machines for order in stated[seat]}
        if not asked or _was_played_here(self.log):
            asked = set(ORDERS)
        return stated | dict.fromkeys(machines, asked)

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


def _asks_machines(log: GameLog, people: set[int]) -> bool:
    """Whether models and bots were asked for beliefs. If not, giving none is no fault."""
    actions = [action for action in log.events_of(ev.Action) if action.seat not in people]
    if log.source and not log.prompt_version:
        return any(action.player_beliefs for action in actions)
    if any(action.player_beliefs is not None for action in actions):
        return True
    return all(action.fault for action in actions)


def _was_played_here(log: GameLog) -> bool:
    has_models = any(player.kind == "model" for player in log.players)
    return bool(log.prompt_version) or not (has_models or log.source)
