"""Plays a game from answers. It never calls a player: it says which decisions are pending."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any, cast

from games.core.decisions import Contest, Steps
from games.werewolf.rules import events as ev
from games.werewolf.rules.decisions import Answer, Decision, check_answer
from games.werewolf.rules.log import GameLog, Setup
from games.werewolf.rules.moderator import moderate
from games.werewolf.rules.roles import ROLES, WOLVES
from games.werewolf.rules.table import Announce, Ask, Interruption, Table, Talk
from games.werewolf.rules.view import SeatView, redact

Agent = Callable[[SeatView, Decision], Answer]


class Engine(Contest[Decision, Answer]):
    """A game in progress. The same setup and the same answers always give the same game."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.events: list[ev.Event] = []
        self._table = Table(setup.roles, setup.board.rules, setup.seed)
        dealt = Counter(setup.roles.values())
        # In a fixed order: the order of the deal would give away who sits where.
        self._board = {role: dealt[role] for role in ROLES if dealt[role]}
        self._seen: dict[int, list[ev.Event]] = {seat: [] for seat in setup.roles}
        super().__init__(self._run())

    def check(self, decision: Decision, answer: Answer) -> None:
        check_answer(decision, answer)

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

    def _run(self) -> Steps[Decision, Answer]:
        script = moderate(self._table)
        reply: Any = None
        while not (self.events and isinstance(self.events[-1], ev.GameOver)):
            match request := script.send(reply):
                case Announce():
                    reply = self._table.announcement(request, len(self.events) + 1, request.fields)
                    self._record(reply)
                case Ask():
                    decisions = [d for d in request.decisions if not d.is_forced]
                    answers = (yield decisions) if decisions else []
                    reply = list(map(self._act, decisions, answers))
                case Talk():
                    reply = None
                    for heard, turn in enumerate(request.turns, 1):
                        action = self._act(turn, *(yield [turn]))
                        if isinstance(action, ev.SelfDestruct | ev.Challenge):
                            reply = Interruption(action, request.turns[heard:])
                            break

    def _act(self, decision: Decision, answer: Answer) -> ev.Action:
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
