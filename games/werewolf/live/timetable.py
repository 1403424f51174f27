"""When each event of a game is shown, and when each seat may answer. Times are Unix seconds.

Models and bots answer as soon as the engine lets them, and the timetable follows behind. At a
steady pace it hides what the clock would give away: the night's acts have fixed lengths whoever
is alive to play them, every death is followed by the time for a shot, and quick answers are held.
"""

import math
import random
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from games.werewolf.live.pace import Pace, showing_seconds
from games.werewolf.rules import events as ev
from games.werewolf.rules.decisions import INVALID_REPLY, Answer, Decision, DecisionType
from games.werewolf.rules.engine import Engine
from games.werewolf.rules.log import Setup
from games.werewolf.rules.roles import SHOOTERS, WOLVES

# After so many missed turns in a row a person gets a beat for each, until they answer again.
MISSES_UNTIL_AWAY = 2

_BLIND_VOTES = ("ballot", "candidacy", "withdrawal")

Act = Literal["guard", "wolves", "gods"]
_ACTS: dict[str, Act] = {
    "guard": "guard",
    "wolf_chat": "wolves",
    "kill_vote": "wolves",
    "potion": "gods",
    "check": "gods",
}


@dataclass(frozen=True, slots=True)
class TimedAnswer:
    step: int
    seat: int
    answer: Answer
    at: float


@dataclass(frozen=True, slots=True)
class Scene:
    """What everyone may know of the table's state."""

    round: int
    phase: ev.Phase
    speaker: int | None = None
    doing: DecisionType | None = None
    # When a steady night is planned to end.
    dawn: float | None = None


@dataclass(frozen=True, slots=True)
class Turn:
    decision: Decision
    step: int
    # Counts the seat's own decisions. Unlike the step, it says nothing about the others.
    number: int
    opens: float
    # The seconds before the deadline that count. Any before them are for reading.
    limit: float
    deadline: float


@dataclass(frozen=True, slots=True)
class PastTurn:
    turn: Turn
    answer: Answer
    # The time ran out, and the answer is the pass that was given for the seat.
    missed: bool


class Timetable:
    """A further answer never changes what the timetable has said about the time before it."""

    def __init__(
        self, setup: Setup, answers: Iterable[TimedAnswer], start: float, pace: Pace
    ) -> None:
        self.engine, self.start = Engine(setup), start
        # The pending decisions, by seat.
        self.turns: dict[int, Turn] = {}
        # The answered ones, by seat and in order.
        self.past: dict[int, list[PastTurn]] = {player.seat: [] for player in setup.players}
        self._pace, self._clock = pace, start
        self._shown_at: list[float] = []
        self._scenes: list[tuple[float, Scene]] = []
        self._nightfall, self._shot_until = start, -math.inf
        self._acts: dict[Act, float] = {}
        self._act: Act | None = None
        self._act_began = start
        self._missed: Counter[int] = Counter()
        self._counts_from: dict[int, float] = {}
        # When each person will have read all that their seat has been shown.
        self._read_by = {p.seat: start for p in setup.players if p.is_remote}
        self._open()
        for _, step in groupby(answers, key=lambda timed: timed.step):
            self.take(list(step))

    @property
    def end(self) -> float | None:
        """When the game's last event is shown, once it has one."""
        return None if self.turns else self._shown_at[-1]

    def is_over(self, now: float) -> bool:
        return self.end is not None and self.end <= now

    def changes_by(self, now: float) -> int:
        """It grows whenever `events_at` or `scene_at` changes."""
        return bisect_right(self._shown_at, now) + self._scenes_by(now)

    def events_at(self, now: float) -> list[ev.Event]:
        """The events that have happened by then, secret ones included."""
        return self.engine.events[: bisect_right(self._shown_at, now)]

    def scene_at(self, now: float) -> Scene:
        return self._scenes[max(self._scenes_by(now), 1) - 1][1]

    def turn_at(self, seat: int, now: float) -> Turn | None:
        turn = self.turns.get(seat)
        return turn if turn and turn.opens <= now else None

    def is_overdue(self, now: float) -> bool:
        """Whether the table can tell by the clock that it is not waiting for a person."""
        due = [turn.deadline for turn in self.turns.values()]
        return bool(due) and now >= max(*due, self.scene_at(now).dawn or 0)

    def take(self, answers: Sequence[TimedAnswer]) -> None:
        """Answers to the pending decisions, or to some of them."""
        asked = self.turns[answers[0].seat]
        for timed in answers:
            turn = self.turns.pop(timed.seat)
            self.engine.answer(timed.seat, timed.answer)
            remote, passed = timed.seat in self._read_by, timed.answer in (Answer(), INVALID_REPLY)
            # A later stop does not undo a miss.
            due = self._pace.deadline(self._counts_from[timed.seat], turn.limit, timed.at)
            missed = remote and passed and timed.at >= due
            self.past[timed.seat].append(PastTurn(turn, timed.answer, missed))
            if remote:
                self._missed[timed.seat] = self._missed[timed.seat] + 1 if missed else 0
                self._read_by[timed.seat] = timed.at
        if not self.turns:
            self._close(asked, max(timed.at for timed in answers))
            self._open()

    def _scenes_by(self, now: float) -> int:
        return bisect_right(self._scenes, now, key=lambda entry: entry[0])

    def _is_steady(self, moment: float) -> bool:
        return moment >= self._pace.steady_from

    def _open(self) -> None:
        """Let the engine's pending decisions be answered, as soon as it is their time."""
        pending = self.engine.pending
        if not pending:
            return
        first = pending[0]
        if first.type != "shot" and first.kind != "last_words":
            self._pass_time_for_shots()
        self._enter(first.round, first.phase)
        if first.phase == "night":
            self._begin(_ACTS[first.type])
        elif first.type == "speech":
            self._set(Scene(first.round, "day", first.seat, "speech"))
        elif first.type in _BLIND_VOTES:
            self._set(Scene(first.round, "day", doing=first.type))
        self.turns = {decision.seat: self._turn(decision) for decision in pending}

    def _turn(self, decision: Decision) -> Turn:
        seat, pace, since = decision.seat, self._pace, self._clock
        if self._missed[seat] >= MISSES_UNTIL_AWAY:
            limit = pace.beat
        elif self._acts if decision.phase == "night" else self._is_steady(self._clock):
            limit = pace.steady_limit(decision)
        else:
            limit, since = pace.turn, max(since, self._read_by.get(seat, since))
        self._counts_from[seat] = since
        number, deadline = len(self.past[seat]) + 1, pace.deadline(since, limit)
        return Turn(decision, self.engine.step, number, self._clock, limit, deadline)

    def _close(self, asked: Turn, answered: float) -> None:
        decision, pace = asked.decision, self._pace
        events = self.engine.events[len(self._shown_at) :]
        self._clock = max(self._clock, answered)
        if decision.phase == "night" and decision.type != "wolf_chat":
            self._finish_act()
        elif self._is_steady(asked.opens) and not _is_held_fire(events[0]):
            rng = random.Random(f"{self.engine.setup.seed}:hold:{asked.step}")
            hold = rng.triangular(*pace.steady_hold(decision))
            self._clock = max(self._clock, asked.opens + hold, self._last_speech_read(asked))
        if decision.phase == "day":
            self._set(Scene(decision.round, "day"))
        self._show(events)
        if decision.kind == "last_words" or any(isinstance(e, ev.Death) for e in events):
            self._shot_until = self._clock + pace.act()

    def _last_speech_read(self, asked: Turn) -> float:
        last = self.engine.events[len(self._shown_at) - 1] if self._shown_at else None
        if not isinstance(last, ev.Speech) or asked.decision.phase == "night":
            return asked.opens
        return self._shown_at[-1] + min(showing_seconds(last), 2 * self._pace.beat)

    def _show(self, events: Sequence[ev.Event]) -> None:
        for event in events:
            self._enter(event.round, event.phase)
            self._shown_at.append(self._clock)
            seconds = showing_seconds(event)
            for seat, read_by in self._read_by.items():
                if event.is_seen_by(seat):
                    self._read_by[seat] = max(read_by, self._clock) + seconds
            public = event.seen_by == "all" and not isinstance(event, ev.Speech)
            if public and self._is_steady(self._clock):
                self._clock += min(seconds, self._pace.beat / 3)

    def _pass_time_for_shots(self) -> None:
        """A dead hunter who holds his fire must look like any other dead player."""
        planned, self._shot_until = self._shot_until, -math.inf
        armed = not SHOOTERS.isdisjoint(self.engine.setup.roles.values())
        if armed and self._is_steady(planned):
            self._clock = self._pace.rounded_up(planned, self._clock)

    def _enter(self, round: int, phase: ev.Phase) -> None:
        current = self._scenes[-1][1] if self._scenes else None
        if current and (current.round, current.phase) == (round, phase):
            return
        if phase == "day":
            self._begin(None)
            self._set(Scene(round, phase))
            return
        self._nightfall = self._clock
        self._acts = self._plan_night() if self._is_steady(self._clock) else {}
        dawn = self._clock + sum(self._acts.values()) if self._acts else None
        self._set(Scene(round, phase, dawn=dawn))

    def _plan_night(self) -> dict[Act, float]:
        """It depends on the board alone, which everyone knows."""
        roles = list(self.engine.setup.roles.values())
        wolves = sum(role in WOLVES for role in roles)
        acts: dict[Act, float] = {"guard": self._pace.act()} if "guard" in roles else {}
        acts["wolves"] = self._pace.act(talkers=wolves if wolves > 1 else 0)
        if "witch" in roles or "seer" in roles:
            acts["gods"] = self._pace.act()
        return acts

    def _begin(self, act: Act | None) -> None:
        """Go on to an act, or to the morning, through any acts whose players are dead."""
        if act is not None and act == self._act:
            return
        for skipped in list(self._acts):
            if skipped == act:
                break
            self._clock += self._acts.pop(skipped)
        self._act, self._act_began = act, self._clock
        if act is None and self._is_timed_by_models():
            self._clock = self._pace.rounded_up(self._nightfall, self._clock)

    def _finish_act(self) -> None:
        if self._act in self._acts:
            planned = self._act_began + self._acts.pop(self._act)
            self._clock = self._pace.rounded_up(planned, self._clock)

    def _is_timed_by_models(self) -> bool:
        """Whether a lone person could count the night's calls by its length."""
        models = any(player.kind == "model" for player in self.engine.setup.players)
        return models and self._pace.people > 0 and not self._is_steady(self._nightfall)

    def _set(self, scene: Scene) -> None:
        self._scenes.append((self._clock, scene))


def _is_held_fire(event: ev.Event) -> bool:
    return isinstance(event, ev.Shot) and event.target is None
