"""Plays a game from answers. It never calls a player: it says which decisions are pending."""

from collections import Counter
from collections.abc import Callable, Generator, Mapping, Sequence
from typing import Any, cast

from games.rules import events as ev
from games.rules.decisions import Answer, Decision, IllegalAnswer, check_answer
from games.rules.log import GameLog, Setup
from games.rules.moderator import moderate
from games.rules.roles import ROLES, WOLVES
from games.rules.table import Announce, Ask, Table, Talk
from games.rules.view import SeatView, redact

Agent = Callable[[SeatView, Decision], Answer]
# Each yield is a step: decisions go out, and their events come back.
_Steps = Generator[Sequence[Decision], list[ev.Action], None]


class Engine:
    """A game in progress. The same setup and the same answers always give the same game."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.events: list[ev.Event] = []
        self.step = 0
        self._table = Table(setup.roles, setup.board.rules, setup.seed)
        dealt = Counter(setup.roles.values())
        # In a fixed order: the order of the deal would give away who sits where.
        self._board = {role: dealt[role] for role in ROLES if dealt[role]}
        self._seen: dict[int, list[ev.Event]] = {seat: [] for seat in setup.roles}
        self._asked: Sequence[Decision] = ()
        self._answers: dict[int, Answer] = {}
        self._steps = self._run()
        self._advance(None)

    @property
    def pending(self) -> list[Decision]:
        """The current step's decisions that have no answer yet. Empty once the game is over."""
        return [decision for decision in self._asked if decision.seat not in self._answers]

    def answer(self, seat: int, answer: Answer) -> None:
        """Take one answer. Nobody sees it until the last answer of the step is in."""
        decision = next((d for d in self.pending if d.seat == seat), None)
        if decision is None:
            raise IllegalAnswer(f"seat {seat} has nothing to decide now")
        check_answer(decision, answer)
        self._answers[seat] = answer
        if len(self._answers) == len(self._asked):
            self._advance([self._act(asked) for asked in self._asked])

    def view(self, seat: int) -> SeatView:
        roles = self.setup.roles
        pack = {s: role for s, role in roles.items() if role in WOLVES and s != seat}
        return SeatView(
            seat=seat,
            role=roles[seat],
            language=self.setup.language,
            board=self._board,
            rules=self._table.rules,
            allies=pack if roles[seat] in WOLVES else {},
            alive=self._table.alive,
            sheriff=self._table.sheriff,
            events=tuple(self._seen[seat]),
        )

    def log(self) -> GameLog:
        settled = {name: getattr(self.setup, name) for name in Setup.model_fields}
        return GameLog(**settled, events=tuple(self.events))

    def _advance(self, actions: list[ev.Action] | None) -> None:
        self._answers = {}
        try:
            self._asked = next(self._steps) if actions is None else self._steps.send(actions)
            self.step += 1
        except StopIteration:
            self._asked = ()

    def _run(self) -> _Steps:
        script = moderate(self._table)
        reply: Any = None
        while not (self.events and isinstance(self.events[-1], ev.GameOver)):
            match request := script.send(reply):
                case Announce():
                    reply = self._table.announcement(request, len(self.events) + 1, request.fields)
                    self._record(reply)
                case Ask():
                    decisions = [d for d in request.decisions if not d.is_forced]
                    reply = (yield decisions) if decisions else []
                case Talk():
                    reply = None
                    for turn in request.turns:
                        (action,) = yield [turn]
                        if isinstance(action, ev.SelfDestruct):
                            reply = action
                            break

    def _act(self, decision: Decision) -> ev.Action:
        answer = self._answers[decision.seat]
        action = self._table.action(decision, answer, len(self.events) + 1, self.step)
        self._record(cast(ev.Event, action))
        return action

    def _record(self, event: ev.Event) -> None:
        self.events.append(event)
        actor = event.seat if isinstance(event, ev.Action) else None
        shown = redact(event)
        for seat in self._seen if event.seen_by == "all" else event.seen_by:
            self._seen[seat].append(redact(event, own=True) if seat == actor else shown)


def play_out(setup: Setup, agents: Mapping[int, Agent]) -> GameLog:
    """Play a whole game in memory, asking one agent after another."""
    engine = Engine(setup)
    while pending := engine.pending:
        for decision in pending:
            answer = agents[decision.seat](engine.view(decision.seat), decision)
            engine.answer(decision.seat, answer)
    return engine.log()
