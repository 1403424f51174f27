"""Holds a finished log against the rules, by running the moderator over its events.

Real tables differ in small things, so these are not checked: the order of speeches, the moment
of a self-destruction or a challenge, draws from the seed, and whether talk, single kill votes and
declined shots were written down.
"""

import json
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import Any, NoReturn

from games.core.decisions import IllegalAnswer
from games.core.errors import RuleBreach
from games.werewolf.rules import events as ev
from games.werewolf.rules.board import builtin_boards, why_impossible
from games.werewolf.rules.decisions import Decision, check_answer, to_answer
from games.werewolf.rules.log import GameLog
from games.werewolf.rules.moderator import moderate
from games.werewolf.rules.table import Announce, Ask, Interruption, Table, Talk


def referee(log: GameLog) -> None:
    """Raise RuleBreach unless the log is a legal game. House rules are not ours to judge."""
    if log.board.house_rules:
        return
    dealt = Counter(log.roles.values())
    if reason := why_impossible(dealt, log.board.rules):
        raise RuleBreach(f"the board is impossible: {reason}")
    known = builtin_boards().get(log.board.name)
    if known and dealt != Counter(known.roles):
        raise RuleBreach(f"the players' roles are not those of the board {known.name}")
    _Referee(log).run()


class _Referee:
    def __init__(self, log: GameLog) -> None:
        self._log = log
        self._table = Table(log.roles, log.board.rules, log.seed)
        self._position = 0
        self._step = 0
        self._last_words: list[Decision] = []

    @property
    def _event(self) -> ev.Event:
        return self._log.events[self._position]

    def run(self) -> None:
        script = moderate(self._table)
        reply: Any = None
        while self._position < len(self._log.events):
            request = script.send(reply)
            self._hear_last_words()
            match request:
                case Announce():
                    reply = self._announced(request)
                case Ask():
                    reply = self._asked(request)
                case Talk():
                    reply = self._talked(request)

    def _announced(self, request: Announce) -> ev.BaseEvent | None:
        event = self._event
        legal = [
            self._table.announcement(request, event.seq, fields)
            for fields in request.alternatives or [request.fields]
        ]
        if request.optional and event.type != legal[0].type:
            return None
        self._accept(legal)
        return event

    def _asked(self, request: Ask) -> list[ev.Action]:
        actions = []
        for _, group in groupby(request.decisions, key=lambda decision: decision.type):
            waiting = list(group)
            while decision := self._answered(waiting):
                waiting.remove(decision)
                actions.append(self._accept_action(decision))
            missing = [decision for decision in waiting if not decision.is_forced]
            if missing and not request.optional:
                seats = ", ".join(str(decision.seat) for decision in missing)
                self._fail(f"the rules call for the {missing[0].type} of seat {seats} here")
        return actions

    def _talked(self, request: Talk) -> Interruption | None:
        if request.turns and request.turns[0].kind == "last_words":
            self._last_words += request.turns
            return None
        while turn := self._answered(request.turns):
            self._accept_action(turn)
        event = self._event
        if isinstance(event, ev.Challenge):
            turn = next((turn for turn in request.turns if turn.seat == event.seat), None)
        elif isinstance(event, ev.SelfDestruct) and request.may_self_destruct:
            if event.seat not in self._table.living_wolves():
                self._fail(f"seat {event.seat} is not a living wolf")
            turn = self._table.decision(event.seat, "speech", choices=("self_destruct",))
        return Interruption(self._accept_action(turn), request.turns) if turn else None

    def _hear_last_words(self) -> None:
        """They may come at any point of their day: houses differ on words first or shot first."""
        while turn := self._answered(self._last_words):
            if turn.round != self._event.round or self._log.event(self._position).phase != "day":
                return
            self._last_words.remove(turn)
            self._accept_action(turn)

    def _answered(self, decisions: Sequence[Decision]) -> Decision | None:
        """The decision that the next event answers, if it is one of these."""
        event = self._event
        if not isinstance(event, ev.Action):
            return None
        for decision in decisions:
            same_kind = decision.kind is None or decision.kind == getattr(event, "kind", None)
            if (decision.type, decision.seat) == (event.type, event.seat) and same_kind:
                return decision
        return None

    def _accept_action(self, decision: Decision) -> ev.Action:
        event = self._event
        assert isinstance(event, ev.Action)
        answer = to_answer(event)
        try:
            check_answer(decision, answer)
        except IllegalAnswer as error:
            self._fail(str(error))
        if event.step < self._step:
            self._fail(f"step {event.step} comes after step {self._step}")
        self._step = event.step
        self._accept([self._table.action(decision, answer, event.seq, event.step)])
        return event

    def _accept(self, legal: Sequence[ev.BaseEvent]) -> None:
        found = _facts(self._event)
        options = [_facts(event) for event in legal]
        if found not in options:
            self._fail(_difference(found, options))
        self._position += 1

    def _fail(self, reason: str) -> NoReturn:
        event = self._event
        actor = f" by seat {event.seat}" if isinstance(event, ev.Action) else ""
        place = f"event {event.seq} ({event.type}{actor}, {event.phase} {event.round})"
        raise RuleBreach(f"{place} breaks the rules: {reason}", event.seq)


def _facts(event: ev.BaseEvent) -> dict[str, Any]:
    """What the rules determine about an event, without the order of its lists."""
    free = {"seq", "step", "text", "claims", "reasoning", "player_beliefs", "fault"}
    facts = event.model_dump(mode="json", exclude=free)
    if event.seen_by != "all":
        facts["seen_by"] = sorted(event.seen_by)
    if isinstance(event, ev.Tally):
        facts["ballots"] = sorted(([b.seat, b.target] for b in event.ballots), key=lambda b: b[0])
    return facts


def _difference(found: dict[str, Any], options: list[dict[str, Any]]) -> str:
    expected = options[0]
    if found["type"] != expected["type"]:
        of = f" of seat {expected['target']}" if expected["type"] == "death" else ""
        return f"the rules call for the {expected['type']}{of} here"
    name = next(name for name in expected if found[name] != expected[name])
    allowed = " or ".join(dict.fromkeys(json.dumps(option[name]) for option in options))
    return f"{name} is {json.dumps(found[name])}, but the rules give {allowed}"
