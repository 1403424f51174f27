"""Google's Werewolf Arena: `game_complete.json`, with the thoughts of `game_logs.json`."""

import re
from typing import Any, Literal

from pydantic import RootModel

from games.core.errors import LogError
from games.core.logs import Source
from games.core.records import Record
from games.files.documents import shaped
from games.werewolf.importers.recorder import (
    ARENA_ROLES,
    Cast,
    Recorder,
    at,
    known_role,
    unstated_licence,
)
from games.werewolf.rules.log import GameLog
from games.werewolf.rules.roles import camp_of

SOURCE = Source(
    format="werewolf-arena",
    credit="Played in Werewolf Arena, by Google (github.com/google/werewolf_arena)",
    licence=unstated_licence("Apache-2.0"),
)
_ASKED_WOLF = re.compile(r"You are (.{1,200}?) the Werewolf")


class _Player(Record):
    role: str
    model: str | None = None


class _Round(Record):
    eliminated: str | None
    protected: str | None = None
    unmasked: str | None = None
    exiled: str | None = None
    debate: list[tuple[str, str | None]] = []
    votes: list[dict[str, str | None]] = []


class _Game(Record):
    players: dict[str, _Player]
    rounds: list[_Round]
    winner: Literal["Villagers", "Werewolves", ""] | None = None


class _Call(Record):
    prompt: str = ""
    result: Any = None

    def field(self, name: str) -> str | None:
        value = self.result.get(name) if isinstance(self.result, dict) else None
        return value if isinstance(value, str) else None


class _Vote(Record):
    player: str
    log: _Call | None = None


class _Calls(Record):
    """The model calls of one round."""

    eliminate: _Call | None = None
    investigate: _Call | None = None
    protect: _Call | None = None
    debate: list[tuple[str, _Call]] = []
    votes: list[list[_Vote]] = []


def recognises(document: dict[str, Any]) -> bool:
    return {"players", "rounds", "werewolves"} <= document.keys()


def is_reasoning(document: Any) -> bool:
    first = document[0] if isinstance(document, list) and document else None
    return isinstance(first, dict) and {"eliminate", "debate"} <= first.keys()


def read(document: dict[str, Any], reasoning: Any = None) -> GameLog:
    game = shaped(_Game, document)
    if not game.winner:
        raise LogError(f"round {len(game.rounds)}: the game is unfinished: it has no winner")
    calls = [_Calls()] * len(game.rounds) if reasoning is None else _calls_of(game, reasoning)
    # There are no seats, and the file lists the players by role, which would give roles away.
    with at("players"):
        cast: Cast = [
            (name, known_role(player.role, ARENA_ROLES), player.model or "werewolf-arena/unnamed")
            for name, player in sorted(game.players.items())
        ]
    record = Recorder(cast)
    for index, (played, thought) in enumerate(zip(game.rounds, calls, strict=True)):
        with at(f"rounds[{index}]"):
            _night(record, played, thought)
            _day(record, played, thought)
    with at("winner"):
        return record.finish("village" if game.winner == "Villagers" else "wolves", SOURCE)


def _calls_of(game: _Game, reasoning: Any) -> list[_Calls]:
    calls = shaped(RootModel[list[_Calls]], reasoning).root
    said = [[(name, call.field("say")) for name, call in round.debate] for round in calls]
    if said != [round.debate for round in game.rounds]:
        raise LogError("its debates are those of another game")
    return calls


def _reason(call: _Call | None) -> str | None:
    return call.field("reasoning") if call else None


def _seat(record: Recorder, name: str | None) -> int | None:
    return record.seat_named(name) if name else None


def _night(record: Recorder, played: _Round, calls: _Calls) -> None:
    record.nightfall()
    victim, protected = _seat(record, played.eliminated), _seat(record, played.protected)
    if protected:
        doctor = record.holder("doctor")
        record.decide("guard", doctor, target=protected, reasoning=_reason(calls.protect))
    # One wolf chooses for the pack, and only the prompt tells which.
    if calls.eliminate and (asked := _ASKED_WOLF.search(calls.eliminate.prompt)):
        wolf = record.seat_named(asked[1])
        record.decide("kill_vote", wolf, target=victim, reasoning=_reason(calls.eliminate))
    record.kill(victim)
    if checked := _seat(record, played.unmasked):
        seer, camp = record.holder("seer"), camp_of(record.role(checked))
        reasoning = _reason(calls.investigate)
        record.decide("check", seer, target=checked, result=camp, reasoning=reasoning)
    record.dawn({victim: "knife"} if victim and victim != protected else {})


def _day(record: Recorder, played: _Round, calls: _Calls) -> None:
    for turn, (name, text) in enumerate(played.debate):
        if text and text.strip():
            reasoning = _reason(calls.debate[turn][1]) if calls.debate else None
            seat = record.seat_named(name)
            record.decide("speech", seat, kind="discussion", text=text, reasoning=reasoning)
    # A poll follows each speech, but only the last one is a vote.
    poll = played.votes[-1] if played.votes else {}
    reasons = {vote.player: _reason(vote.log) for votes in calls.votes[-1:] for vote in votes}
    for name in sorted(poll):
        target = _seat(record, poll[name])
        record.ballot(record.seat_named(name), target, reasoning=reasons.get(name))
    record.tally(_seat(record, played.exiled))
