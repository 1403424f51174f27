"""FanLang-9: games that people played by voice on the standard board."""

import re
from itertools import count
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, ConfigDict, Field

from games.core.errors import LogError
from games.core.logs import Source
from games.core.records import Record
from games.files.documents import shaped
from games.werewolf.importers.recorder import Cast, Recorder, at, known_role
from games.werewolf.rules import events as ev
from games.werewolf.rules.board import Rules
from games.werewolf.rules.log import GameLog
from games.werewolf.rules.roles import Camp, Role, camp_of

SOURCE = Source(
    format="fanlang-9",
    credit="FanLang-9, Tencent (github.com/boluoweifenda/werewolf)",
    licence="MIT (the data set's repository)",
)
_ROLES: dict[str, Role] = {
    "Werewolf": "werewolf",
    "Villager": "villager",
    "Seer": "seer",
    "Witch": "witch",
    "Hunter": "hunter",
}
_WINNERS: dict[str, Camp] = {"Werewolves Win": "wolves", "The good side wins": "village"}
_KINDS: dict[str, ev.SpeechKind] = {
    "is speaking": "discussion",
    "is speaking (round 2)": "runoff",
    "gives the last words": "last_words",
}
_SPEECH_KEY = re.compile(r"Day (\d{1,3}) Daytime - \[(\d)\] (.+)")

_Seat = Annotated[int, Field(ge=1, le=9)]
_Target = Annotated[
    int | None, Field(ge=-1, le=9), AfterValidator(lambda seat: None if seat == -1 else seat)
]


class _Night(Record):
    victim: _Target = Field(alias="Werewolf")
    checked: _Target = Field(None, alias="Seer")
    saved: _Target = Field(None, alias="Witch antidote")
    poisoned: _Target = Field(None, alias="Witch poison")
    dead: list[_Seat] = Field(alias="Death Message")


class _Day(Record):
    ballots: dict[_Seat, _Target] = Field({}, alias="Voting Pattern")
    runoff: dict[_Seat, _Target] = Field({}, alias="Voting Pattern (Round 2)")
    exiled: _Target = Field(None, alias="Voting Result")
    self_destructed: _Target = Field(None, alias="suicide")
    shot: _Target = Field(None, alias="Activate ability")


class _State(Record):
    model_config = ConfigDict(extra="allow")

    roles: dict[_Seat, str]
    final: dict[_Seat, str] = {}
    result: Literal["Werewolves Win", "The good side wins", ""] = Field("", alias="Game Result")


class _Audio(Record):
    text: str


class _Game(Record):
    game_state: _State
    audio: dict[str, _Audio]
    task_time: dict[str, list[float]] = {}


# By day and kind: the speakers and their words, in order.
_Speeches = dict[tuple[int, ev.SpeechKind], list[tuple[int, str]]]


def recognises(document: dict[str, Any]) -> bool:
    return "game_state" in document and "audio" in document


def read(document: dict[str, Any]) -> GameLog:
    game = shaped(_Game, document)
    state, phases = game.game_state, game.game_state.model_extra or {}
    if not state.result:
        raise LogError('game_state: the game is unfinished: it has no "Game Result"')
    with at("game_state.roles"):
        roles = [known_role(state.roles.get(seat, ""), _ROLES) for seat in range(1, 10)]
    cast: Cast = [(f"玩家{seat}", role, None) for seat, role in enumerate(roles, 1)]
    record = Recorder(cast, Rules(both_wiped_out="village"))
    speeches = _speeches(game)
    for number in count(1):
        night_key, day_key = f"Day {number} Night", f"Day {number} Daytime"
        if night_key not in phases:
            break
        with at(night_key):
            _night(record, shaped(_Night, phases[night_key]))
        with at(day_key):
            _day(record, shaped(_Day, phases.get(day_key, {})), speeches)
    for seat, fate in state.final.items():
        if (fate == "in_game") != (seat in record.table.alive):
            raise LogError(f"game_state.final: seat {seat} is {fate[:60]!r}, unlike in the rounds")
    with at("Game Result"):
        log = record.finish(_WINNERS[state.result], SOURCE, "standard-9")
    return log.model_copy(update={"language": "zh"})


def _speeches(game: _Game) -> _Speeches:
    # Saving with sorted keys scrambles `audio`, so the order is taken from the recording's times.
    times = {_letters(key): time for key, time in game.task_time.items()}
    keys = list(game.audio)
    if all(_letters(key) in times for key in keys):
        keys.sort(key=lambda key: times[_letters(key)])
    speeches: _Speeches = {}
    for key in keys:
        match = _SPEECH_KEY.fullmatch(key)
        if not match or match[3] not in _KINDS:
            raise LogError(f"audio: {key[:80]!r} names no speech")
        if text := game.audio[key].text.strip():
            speeches.setdefault((int(match[1]), _KINDS[match[3]]), []).append((int(match[2]), text))
    return speeches


def _letters(text: str) -> str:
    return re.sub(r"\W", "", text).lower()


def _night(record: Recorder, night: _Night) -> None:
    record.nightfall()
    record.kill(night.victim)
    for kind, target in (("antidote", night.saved), ("poison", night.poisoned)):
        if target is not None:
            record.decide("potion", record.holder("witch"), kind=kind, target=target)
    table = record.table
    witch = table.living("witch")
    could_act = table.has_poison or (table.has_antidote and night.victim not in (None, witch))
    # A witch who could have used a potion and has no key for one let the night pass.
    if witch and could_act and night.saved is None and night.poisoned is None:
        record.decide("potion", witch, kind="none")
    table.has_antidote &= night.saved is None
    table.has_poison &= night.poisoned is None
    if night.checked is not None or table.living("seer"):
        result = night.checked and camp_of(record.role(night.checked))
        record.decide("check", record.holder("seer"), target=night.checked, result=result)
    record.dawn({seat: "poison" if seat == night.poisoned else "knife" for seat in night.dead})


def _day(record: Recorder, day: _Day, speeches: _Speeches) -> None:
    table = record.table

    def speak(kind: ev.SpeechKind, *, of_exiled: bool = False) -> None:
        for seat, text in speeches.get((table.round, kind), []):
            # Our rules give no last words to the shot, and none once the game is decided.
            if kind == "last_words" and (seat == day.shot or (seat == day.exiled) != of_exiled):
                continue
            if not table.endings():
                record.decide("speech", seat, kind=kind, text=text)

    hunter = next((seat for seat, role in table.roles.items() if role == "hunter"), 0)

    def shoot(target: int) -> None:
        record.decide("shot", hunter, target=target)
        record.die(target, "shot")

    speak("last_words")
    if day.shot is not None and day.exiled != hunter:
        shoot(day.shot)
    speak("discussion")
    tied = bool(day.runoff) or (table.round, "runoff") in speeches
    for seat in sorted(day.ballots):
        record.ballot(seat, day.ballots[seat])
    record.tally(None if tied else day.exiled)
    if tied:
        speak("runoff")
        for seat in sorted(day.runoff):
            record.ballot(seat, day.runoff[seat], attempt=2)
        record.tally(day.exiled, attempt=2)
    if day.self_destructed is not None:
        record.decide("self_destruct", day.self_destructed)
        record.die(day.self_destructed, "self_destruct")
    speak("last_words", of_exiled=True)
    if day.shot is not None and day.exiled == hunter:
        shoot(day.shot)
