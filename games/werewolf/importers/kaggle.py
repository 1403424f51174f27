"""Kaggle Game Arena's episodes, where night 0 comes before day 1."""

import re
from collections.abc import Iterator
from typing import Any, Literal

from pydantic import Field

from games.core.errors import LogError
from games.core.logs import Source
from games.core.records import Record
from games.files.documents import parse_json, shaped
from games.werewolf.importers.recorder import (
    ARENA_ROLES,
    Cast,
    Recorder,
    at,
    known_role,
    unstated_licence,
)
from games.werewolf.rules import events as ev
from games.werewolf.rules.log import GameLog
from games.werewolf.rules.roles import camp_of

SOURCE = Source(
    format="kaggle",
    credit="Played in Kaggle Game Arena's Werewolf (github.com/Kaggle/kaggle-environments)",
    licence=unstated_licence("Apache-2.0"),
)
# Meant for Kaggle's speech synthesis, not for the table; a voice would read them out.
_STAGE_DIRECTION = re.compile(r"\((?:voice|sound): [^()]*\) *")
_BOT_REASON = re.compile(
    "I randomly chose|I am bidding randomly|There's nothing to be done|I am going to do one fixed"
)
_BOTS = ("random", "deterministic")
_VOTES = ("WerewolfNightVoteDataEntry", "DayExileVoteDataEntry")
_ABSTAINS = re.compile(r"(.{1,200}) chose to NoOp")


class _Llm(Record):
    model_name: str = ""


class _Agent(Record):
    agent_id: str = ""
    display_name: str = ""
    llms: list[_Llm] = []


class _Player(Record):
    id: str
    agent: _Agent = _Agent()


class _End(Record):
    winner_team: Literal["Villagers", "Werewolves"]
    all_players: list[_Player]
    all_players_and_role: dict[str, str]


class _Observation(Record):
    data_type: str
    json_str: str


class _Info(Record):
    end: _End = Field(alias="GAME_END")
    observations: list[list[_Observation]] = Field(alias="MODERATOR_OBSERVATION")


class _Protocol(Record):
    name: str = "SequentialVoting"


class _Configuration(Record):
    day_voting_protocol: _Protocol = _Protocol()


class _Episode(Record):
    info: _Info
    configuration: _Configuration = _Configuration()


class _Data(Record):
    actor_id: str = ""
    target_id: str | None = None
    message: str = ""
    reasoning: str | None = None
    elected_target_player_id: str | None = None
    elected_player_id: str | None = None
    elected_player_role_name: str | None = None
    eliminated_player_id: str | None = None
    eliminated_player_role_name: str | None = None


class _Entry(Record):
    event_name: str
    description: str = ""
    data: _Data | None = None


# An entry with its place in the file, its `data_type` and the environment's step that wrote it.
_Placed = tuple[str, str, int, _Entry]


def recognises(document: dict[str, Any]) -> bool:
    info = document.get("info")
    return isinstance(info, dict) and "MODERATOR_OBSERVATION" in info


def read(document: dict[str, Any]) -> GameLog:
    end = document["info"].get("GAME_END")
    if isinstance(end, dict) and end.get("terminated_with_agent_error"):
        raise LogError("info.GAME_END: the game is unfinished: an agent's error ended it")
    if not isinstance(end, dict) or not end.get("winner_team"):
        raise LogError("info.GAME_END: the game is unfinished: it has no winner")
    episode = shaped(_Episode, document)
    entries = list(_entries(episode.info))
    with at("info.GAME_END"):
        record = Recorder(_cast(episode.info.end, entries))
    game = _Game(record, episode.configuration)
    for place, data_type, step, entry in entries:
        with at(place):
            game.play(data_type, step, entry)
    with at("info.GAME_END"):
        game.wake()
        village_won = episode.info.end.winner_team == "Villagers"
        return record.finish("village" if village_won else "wolves", SOURCE)


def _entries(info: _Info) -> Iterator[_Placed]:
    for step, observations in enumerate(info.observations):
        for index, observation in enumerate(observations):
            place = f"info.MODERATOR_OBSERVATION[{step}][{index}]"
            with at(place):
                entry = shaped(_Entry, parse_json(observation.json_str))
            yield place, observation.data_type, step, entry


def _cast(end: _End, entries: list[_Placed]) -> Cast:
    # Some episodes call their models "random" too; the real bots give stock reasons.
    called_bots = {player.id for player in end.all_players if player.agent.agent_id in _BOTS}
    really_bots = all(
        _BOT_REASON.match(entry.data.reasoning)
        for *_, entry in entries
        if entry.data and entry.data.reasoning and entry.data.actor_id in called_bots
    )

    def model(agent: _Agent) -> str:
        names = [*(llm.model_name for llm in agent.llms), agent.display_name]
        if agent.agent_id not in _BOTS:
            names.append(agent.agent_id.removeprefix("llm/"))
        elif really_bots:
            return f"bot/kaggle-{agent.agent_id}"
        return next(filter(None, names), "kaggle/unnamed")

    roles = end.all_players_and_role
    return [
        (player.id, known_role(roles.get(player.id, ""), ARENA_ROLES), model(player.agent))
        for player in end.all_players
    ]


class _Game:
    def __init__(self, record: Recorder, configuration: _Configuration) -> None:
        self._record = record
        self._blind_ballots = configuration.day_voting_protocol.name != "SequentialVoting"
        self._last_step = -1
        self._deaths: dict[int, ev.Cause] = {}
        self._shown: list[int] = []

    def play(self, data_type: str, step: int, entry: _Entry) -> None:
        record, data = self._record, entry.data or _Data()
        if entry.event_name == "night_start":
            record.tally(None)
            record.nightfall()
        elif entry.event_name == "day_start":
            self.wake()
        elif entry.event_name == "vote_action" and (idle := _ABSTAINS.match(entry.description)):
            self._vote(step, _Data(actor_id=idle[1]), fault="invalid_reply")
        elif entry.event_name != "error":
            self._act(data_type, step, data)
            self._resolve(data_type, data)
        elif data_type in _VOTES and "already voted" not in entry.description:
            # A simultaneous vote logs abstentions and illegal targets alike as errors.
            fault: ev.Fault | None = None if data.target_id == "-1" else "invalid_reply"
            self._vote(step, data.model_copy(update={"target_id": None}), fault)

    def wake(self) -> None:
        if self._record.table.phase == "night":
            self._record.dawn(self._deaths)
            for seat in self._shown:
                self._record.reveal(seat)
            self._deaths, self._shown = {}, []

    def _act(self, data_type: str, step: int, data: _Data) -> None:
        # Entries of the type `dict` repeat these with their prompts, so the type decides.
        match data_type:
            case "ChatDataEntry":
                if text := _STAGE_DIRECTION.sub("", data.message).strip():
                    self._decide("speech", step, data, kind="discussion", text=text)
            case "DoctorHealActionDataEntry":
                self._decide("guard", step, data, target=self._seat(data.target_id))
            case "SeerInspectActionDataEntry":
                target = self._seat(data.target_id)
                result = target and camp_of(self._record.role(target))
                self._decide("check", step, data, target=target, result=result)
            case _ if data_type in _VOTES:
                self._vote(step, data)

    def _resolve(self, data_type: str, data: _Data) -> None:
        record = self._record
        match data_type:
            case "WerewolfNightEliminationElectedDataEntry":
                record.kill(self._seat(data.elected_target_player_id))
            case "WerewolfNightEliminationDataEntry":
                if victim := self._seat(data.eliminated_player_id):
                    self._deaths[victim] = "knife"
                    if data.eliminated_player_role_name:
                        self._shown.append(victim)
            case "DayExileElectedDataEntry":
                exiled = self._seat(data.elected_player_id)
                record.tally(exiled)
                if exiled and data.elected_player_role_name:
                    record.reveal(exiled)

    def _vote(self, step: int, data: _Data, fault: ev.Fault | None = None) -> None:
        target = self._seat(data.target_id)
        if self._record.table.phase == "night":
            self._decide("kill_vote", step, data, target=target, fault=fault)
        else:
            seat = self._record.seat_named(data.actor_id)
            blind = self._blind_ballots
            self._record.ballot(seat, target, blind=blind, reasoning=data.reasoning, fault=fault)

    def _decide(self, type: str, step: int, data: _Data, **fields: Any) -> None:
        seat = self._record.seat_named(data.actor_id)
        together = step == self._last_step
        self._record.decide(type, seat, with_last=together, reasoning=data.reasoning, **fields)
        self._last_step = step

    def _seat(self, name: str | None) -> int | None:
        return None if name is None or name == "-1" else self._record.seat_named(name)
