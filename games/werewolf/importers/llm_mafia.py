"""LLM-Mafia's event logs. A game opens by day, so its day N is our round N - 1."""

from collections import Counter
from typing import Any

from games.core.errors import LogError
from games.core.logs import Source
from games.core.records import Record, Text
from games.files.documents import shaped
from games.werewolf.importers.recorder import (
    Cast,
    Recorder,
    at,
    known_role,
    unstated_licence,
)
from games.werewolf.rules import events as ev
from games.werewolf.rules.log import GameLog
from games.werewolf.rules.roles import Camp, Role

SOURCE = Source(
    format="llm-mafia",
    credit="Played in LLM-Mafia, by Nick Trimandylis (github.com/nitrimandylis/LLM-Mafia)",
    licence=unstated_licence("MIT"),
)
_ROLES: dict[str, Role] = {
    "Mafia": "werewolf",
    "Villager": "villager",
    "Detective": "seer",
    "Doctor": "doctor",
}
_RESULTS: dict[str, Camp] = {"MAFIA": "wolves", "INNOCENT": "village"}
# A game that reaches the last day allowed is a draw, as under our own rules.
_WINNERS: dict[str, Camp | None] = {"town": "village", "mafia": "wolves", "timeout": None}
_TALK = ("statement", "question", "answer", "accusation")
_BY_DAY = (*_TALK, "vote", "elimination", "no_elimination")
_BY_NIGHT = ("mafia_chat", "investigation", "protection", "night_kill", "save", "night_no_kill")


class _Player(Record):
    name: Text
    seat: int = 0
    role: str | None = None
    model: Text | None = None


class _Event(Record):
    type: str
    day: int | None = None
    phase: ev.Phase | None = None
    actor: Text = ""
    target: Text | None = None
    text: Text | None = None
    role: str | None = None
    result: str = ""
    saved: bool = False
    tally: dict[Text, int] | None = None
    players: list[_Player] = []
    winner: str | None = None
    survivors: list[Text] | None = None


class _Figures(Record):
    role: str | None = None


class _Stats(Record):
    players: dict[Text, _Figures] = {}


class _File(Record):
    events: list[_Event]
    stats: _Stats | None = None


def recognises(document: dict[str, Any]) -> bool:
    events = document.get("events")
    first = events[0] if isinstance(events, list) and events else None
    return isinstance(first, dict) and first.get("type") == "game_start" and "players" in first


def read(document: dict[str, Any]) -> GameLog:
    file = shaped(_File, document)
    start, end = file.events[0], file.events[-1]
    last = f"events[{len(file.events) - 1}]"
    if end.type != "game_over" or end.winner not in _WINNERS:
        raise LogError(f"{last}: the game is unfinished: the log ends without a winner")
    with at("events[0]"):
        game = _Game(Recorder(_cast(start, file.stats or _Stats())))
    for index, event in enumerate(file.events[1:-1], 1):
        with at(f"events[{index}]"):
            game.play(event)
    with at(last):
        game.finish(end.survivors)
        return game.record.finish(_WINNERS[end.winner], SOURCE)


def _cast(start: _Event, stats: _Stats) -> Cast:
    cast: Cast = []
    for player in sorted(start.players, key=lambda player: player.seat):
        # Where secrets were withheld, only the closing statistics have the roles.
        role = player.role or stats.players.get(player.name, _Figures()).role
        if not role:
            raise LogError(f"the role of {player.name[:60]!r} is neither here nor in stats.players")
        model = (player.model or "").strip() or "llm-mafia/unnamed"
        cast.append((player.name, known_role(role, _ROLES), model))
    return cast


class _Game:
    def __init__(self, record: Recorder) -> None:
        self.record = record
        self._votes: Counter[str] = Counter()
        # What the coming dawn will tell.
        self._victim: int | None = None
        self._saved: int | None = None
        self._will: ev.Will | None = None

    def play(self, event: _Event) -> None:
        if event.type in _BY_DAY or (event.type, event.phase) == ("phase", "day"):
            self._wake()
            self._check_date(event, self.record.table.round + 1)
            self._by_day(event)
        elif event.type in _BY_NIGHT or (event.type, event.phase) == ("phase", "night"):
            self._sleep()
            self._check_date(event, self.record.table.round)
            self._by_night(event)
        elif event.type == "detective_will":
            if self.record.seat_named(event.actor) != self._victim:
                raise LogError(f"{event.actor!r} leaves a will, but was not killed that night")
            self._will = ev.Will(seat=self._target(event), camp=_result(event))
        elif event.type in ("game_start", "game_over"):
            raise LogError(f"a {event.type} comes in the middle of the game: a file holds one game")
        elif event.text:
            raise LogError(f"the event {event.type[:60]!r} is unknown, and its words would be lost")

    def finish(self, survivors: list[str] | None) -> None:
        self._wake()
        alive = set(self.record.table.alive)
        if survivors is not None and set(map(self.record.seat_named, survivors)) != alive:
            raise LogError("the survivors are not those whom the events before leave alive")

    def _by_day(self, event: _Event) -> None:
        record = self.record
        if event.type in _TALK:
            # An accusation's target is only the engine's guess at what the words mean.
            addressed = event.type in ("question", "answer") and event.target
            to = self._target(event) if addressed else None
            self._say(event, "speech", kind="discussion", to=to)
        elif event.type == "vote":
            target = self._target(event) if event.target else None
            record.ballot(record.seat_named(event.actor), target)
            self._votes.update(filter(None, [event.target]))
        elif event.type == "no_elimination":
            self._count(event, None)
        elif event.type == "elimination":
            exiled = self._shown(event)
            self._count(event, exiled)
            record.reveal(exiled)

    def _by_night(self, event: _Event) -> None:
        record = self.record
        match event.type:
            case "mafia_chat":
                self._say(event, "wolf_chat")
            case "investigation":
                seer = record.seat_named(event.actor)
                record.decide("check", seer, target=self._target(event), result=_result(event))
            case "protection":
                record.decide("guard", record.seat_named(event.actor), target=self._target(event))
            case "night_no_kill":
                record.kill(None)
            case "night_kill" if not event.saved:
                self._victim = self._shown(event)
                record.kill(self._victim)
            case "night_kill" | "save":
                self._saved = self._target(event)
                record.kill(self._saved)

    def _wake(self) -> None:
        if self.record.table.phase == "night":
            self.record.dawn({self._victim: "knife"} if self._victim else {}, saved=self._saved)
            if self._victim:
                self.record.reveal(self._victim, self._will)
            self._victim = self._saved = self._will = None

    def _sleep(self) -> None:
        if self.record.table.phase == "day":
            self._count(None, None)
            self.record.nightfall()

    def _count(self, event: _Event | None, exiled: int | None) -> None:
        if event and event.tally is not None and Counter(event.tally) != self._votes:
            raise LogError("the tally does not match the votes before it")
        self.record.tally(exiled)
        self._votes.clear()

    def _say(self, event: _Event, type: str, **fields: Any) -> None:
        if text := (event.text or "").strip():
            self.record.decide(type, self.record.seat_named(event.actor), text=text, **fields)

    def _target(self, event: _Event) -> int:
        if not event.target:
            raise LogError(f"the {event.type} has no target")
        return self.record.seat_named(event.target)

    def _shown(self, event: _Event) -> int:
        """The seat that dies, whose card must be the one that it was dealt."""
        seat = self._target(event)
        if event.role and known_role(event.role, _ROLES) != self.record.role(seat):
            raise LogError(f"{event.target!r} dies as {event.role}, but was dealt another role")
        return seat

    def _check_date(self, event: _Event, day: int) -> None:
        if event.day not in (None, day):
            raise LogError(f"the {event.type} is dated day {event.day}, but comes on day {day}")


def _result(event: _Event) -> Camp:
    if event.result.upper() not in _RESULTS:
        raise LogError(f"the result {event.result[:60]!r} is none of {', '.join(_RESULTS)}")
    return _RESULTS[event.result.upper()]
