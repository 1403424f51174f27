"""The state of a game in progress, and what the moderator can ask for.

The moderator (`moderator.py`) is the one statement of the rules. It yields requests, and
something else fulfils them: the engine with players' answers, the referee with a log's events.
"""

import random
from collections.abc import Generator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from games.werewolf.rules import events as ev
from games.werewolf.rules.board import Rules
from games.werewolf.rules.decisions import Answer, Decision, DecisionType, to_event
from games.werewolf.rules.roles import GODS, WOLVES, Role

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Ask:
    """Decisions made blind, at one moment. The reply is their events."""

    decisions: Sequence[Decision]
    # Real tables do not always write these down, so a log may lack them.
    optional: bool = False


@dataclass(frozen=True, slots=True)
class Talk:
    """Speakers in turn. The reply is the Interruption that cut them short, or None."""

    turns: Sequence[Decision]
    may_self_destruct: bool = False


@dataclass(frozen=True, slots=True)
class Interruption:
    """What a seat did in place of its speech, and the turns that may still follow."""

    action: ev.Action
    unheard: Sequence[Decision]


@dataclass(frozen=True, slots=True)
class Announce:
    """An event that the rules bring about. The reply is the event."""

    model: type[ev.BaseEvent]
    fields: Mapping[str, Any]
    seen_by: ev.Audience = "all"
    # Other fields that a log may hold instead, where a real table could rule otherwise.
    alternatives: Sequence[Mapping[str, Any]] = ()
    optional: bool = False


Request = Ask | Talk | Announce
Script = Generator[Request, Any, T]


@dataclass
class Table:
    roles: Mapping[int, Role]
    rules: Rules
    seed: int | None
    round: int = 0
    phase: ev.Phase = "night"
    # A death counts from its announcement, so this is always public knowledge.
    alive: tuple[int, ...] = field(init=False)
    has_antidote: bool = True
    has_poison: bool = True
    has_challenge: bool = True
    last_guarded: int | None = None
    is_electing: bool = False
    sheriff: int | None = None
    shown_idiot: int | None = None

    def __post_init__(self) -> None:
        self.alive = tuple(sorted(self.roles))

    def living(self, role: Role) -> int | None:
        """The living holder of a role that a board has only once."""
        return next((seat for seat in self.alive if self.roles[seat] == role), None)

    def living_wolves(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.alive if self.roles[seat] in WOLVES)

    def others(self, seat: int) -> tuple[int, ...]:
        return tuple(other for other in self.alive if other != seat)

    def draw(self, purpose: str, options: Sequence[T]) -> T:
        return random.Random(f"{self.seed}:{self.round}:{purpose}").choice(options)

    def decision(self, seat: int, type: DecisionType, **details: Any) -> Decision:
        return Decision(seat, self.round, self.phase, type, **details)

    def action(self, decision: Decision, answer: Answer, seq: int, step: int) -> ev.Action:
        seen_by = self._audience(decision, answer)
        return to_event(decision, answer, self.roles, seq=seq, step=step, seen_by=seen_by)

    def announcement(self, request: Announce, seq: int, fields: Mapping[str, Any]) -> ev.BaseEvent:
        when = {"seq": seq, "round": self.round, "phase": self.phase}
        return request.model.model_validate({**when, "seen_by": request.seen_by, **fields})

    def endings(self) -> list[ev.WinType]:
        """Every way in which the game is over now; the first is the one that is announced."""
        wolves = len(self.living_wolves())
        village = [self.roles[seat] for seat in self.alive if self.roles[seat] not in WOLVES]
        side = self.rules.win == "side"
        met: dict[ev.WinType, bool] = {
            "all_out": not village,
            "gods_out": side and GODS.isdisjoint(village),
            "villagers_out": side and "villager" not in village,
            "parity": self.rules.win == "parity" and wolves >= len(village),
        }
        wolf_wins = [win_type for win_type, reached in met.items() if reached]
        if not wolves and (not wolf_wins or self.rules.both_wiped_out == "village"):
            return ["wolves_out"]
        return wolf_wins

    def _audience(self, decision: Decision, answer: Answer) -> ev.Audience:
        if decision.type in ("wolf_chat", "kill_vote"):
            return self.living_wolves()
        # A declined shot stays private, or it would give the shooter's role away.
        fired = decision.type == "shot" and answer.target is not None
        if fired or decision.type in ("speech", "speech_order", "badge"):
            return "all"
        return (decision.seat,)
