"""The AIWolf contest's logs: lines of `day,kind,...`. Night N follows day N."""

import csv
import re
from typing import Any

from games.core.errors import LogError
from games.core.logs import Source
from games.files import limits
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
    format="aiwolf",
    credit="Played on AIWolf (aiwolf.org; github.com/aiwolfdial, Kano Laboratory)",
    licence=unstated_licence("MIT"),
)
FIRST_LINE = re.compile(r'\s*"?0"?(?P<delimiter>[,;\t])(?P<quote>"?)status"?(?P=delimiter)')
# A team's name identifies people, and the log does not say which model its agent used.
_MODEL = "aiwolf/unnamed"
_ROLES: dict[str, Role] = {
    "WEREWOLF": "werewolf",
    "VILLAGER": "villager",
    "SEER": "seer",
    "MEDIUM": "medium",
    "BODYGUARD": "guard",
    "POSSESSED": "possessed",
}
_CAMPS: dict[str, Camp] = {"VILLAGER": "village", "HUMAN": "village", "WEREWOLF": "wolves"}
_CONTROL_WORDS = {"", "Over", "Skip", "ForceSkip"}
_TIMESTAMP = re.compile(r",[0-9]{10}$")
_FORMS = {
    kind: re.compile(form.replace("#", "[0-9]{1,6}"))
    for kind, form in {
        "status": "(?P<seat>#),(?P<role>[^,]+),(?P<word>ALIVE|DEAD|)(,[^,]*(,(?P<name>[^,]*).*)?)?",
        "talk": "#,#,(?P<seat>#)(,(?P<text>.*))?",
        "whisper": "#,#,(?P<seat>#)(,(?P<text>.*))?",
        "vote": "(?P<seat>#),(?P<target>-1|#)",
        "execute": "(?P<target>#),[A-Z]+",
        "divine": "(?P<seat>#),(?P<target>#),(?P<word>HUMAN|WEREWOLF)",
        "guard": "(?P<seat>#),(?P<target>#),[A-Z]+",
        "attackVote": "(?P<seat>#),(?P<target>-1|#)",
        "attack": "(?P<target>-1|#),(?P<word>(?i:true|false))",
        "result": "#,#,(?P<word>VILLAGER|WEREWOLF)",
    }.items()
}
_LINE = re.compile(r"([0-9]{1,3}),(\w+),(.*)")
# How a spreadsheet writes a cell that holds quotation marks.
_QUOTED_CELL = re.compile(r'(?<=,)"((?:[^",]*"")+[^",]*)"(?=,|$)')


class _Line:
    def __init__(self, number: int, text: str) -> None:
        self.place = f"line {number}"
        line = _LINE.fullmatch(text)
        if not line or line[2] not in _FORMS:
            raise LogError(f"{self.place}: not a line of an AIWolf log: {text[:60]!r}")
        self.day, self.kind = int(line[1]), line[2]
        match = _FORMS[self.kind].fullmatch(line[3])
        if not match:
            raise LogError(
                f"{self.place}: the {self.kind} is cut off or broken: {text[:60]!r}", "damaged"
            )
        self.fields = match.groupdict("")
        self.seat = int(self.fields.get("seat", 0))
        target = int(self.fields.get("target", -1))
        self.target = None if target == -1 else target
        self.word = self.fields.get("word", "")
        self.text = self.fields.get("text", "")


def is_json_log(document: dict[str, Any]) -> bool:
    return {"agents", "entries"} <= document.keys()


def read(text: str) -> GameLog:
    if text.count("\n") > limits.ITEMS:
        raise LogError(f"the log is over the limit of {limits.ITEMS:,} lines", "too_large")
    lines = [_Line(n, row) for n, row in enumerate(_rows(text), 1) if row]
    *played, result = lines
    if result.kind != "result":
        raise LogError(f"{result.place}: the game is unfinished: the log ends without a result")
    spoken = [line for line in played if line.kind in ("talk", "whisper")]
    if all(_TIMESTAMP.search(line.text) for line in spoken):
        for line in spoken:
            line.text = _TIMESTAMP.sub("", line.text)

    game = _Game(Recorder(_cast(played)))
    for line in played:
        with at(line.place):
            game.play(line)
    with at(result.place):
        game.wake()
        return game.record.finish(_CAMPS[result.word], SOURCE)


def _rows(text: str) -> list[str]:
    """The lines as the server wrote them, also where a spreadsheet has saved them since."""
    rows = [row.strip() for row in text.split("\n")]
    first = FIRST_LINE.match(text)
    if first and (first["quote"] or first["delimiter"] != ","):
        try:
            sheet = csv.reader(rows, delimiter=first["delimiter"])
            return [",".join(cells).rstrip(",") for cells in sheet]
        except csv.Error as error:
            raise LogError(f"line {sheet.line_num}: {error}") from error
    # A speech may end in a comma, but the last row, which is a short one, does so only if padded.
    if not text.rstrip().endswith(","):
        return rows
    # The server quotes nothing, so other quotation marks here are a speaker's own.
    return [
        _QUOTED_CELL.sub(lambda cell: cell[1].replace('""', '"'), row.rstrip(",")) for row in rows
    ]


def _cast(lines: list[_Line]) -> Cast:
    cast: Cast = []
    for line in lines:
        if (line.day, line.kind) != (0, "status"):
            break
        with at(line.place):
            if line.seat != len(cast) + 1:
                raise LogError(f"seat {line.seat} stands where seat {len(cast) + 1} belongs")
            name = line.fields["name"].strip() or f"Agent[{line.seat:02}]"
            cast.append((name, known_role(line.fields["role"], _ROLES), _MODEL))
    return cast


class _Game:
    def __init__(self, record: Recorder) -> None:
        self.record = record
        self._day = 0
        self._day_has_begun = False
        self._last_kind = ""
        self._deaths: dict[int, ev.Cause] = {}

    def play(self, line: _Line) -> None:
        if line.day == self._day + 1:
            if not self.record.table.endings():
                self._sleep()
            self.wake()
            self._day, self._day_has_begun = line.day, False
        if line.day != self._day:
            raise LogError(f"day {line.day} follows day {self._day}")
        match line.kind:
            case "status":
                # Servers sometimes leave the state empty. The exiles and attacks say who lives.
                if line.word and (line.word == "ALIVE") != (line.seat in self.record.table.alive):
                    raise LogError(f"seat {line.seat} is {line.word}, unlike in the lines before")
            case "result":
                raise LogError("the log goes on after its result: a file holds one game")
            case "talk" | "vote" | "execute":
                self._by_day(line)
            case "whisper" if not self._day_has_begun:
                self._say(line, "wolf_chat")
            case _:
                self._by_night(line)
        self._last_kind = line.kind

    def wake(self) -> None:
        if self.record.table.phase == "night":
            self.record.dawn(self._deaths)
            self._deaths = {}

    def _sleep(self) -> None:
        if self.record.table.phase == "day":
            self.record.tally(None)
            self.record.nightfall()

    def _by_day(self, line: _Line) -> None:
        if self.record.table.phase == "night":
            raise LogError(f"the {line.kind} comes after the night has begun")
        self._day_has_begun = True
        if line.kind == "talk":
            self._say(line, "speech", kind="discussion")
        elif line.kind == "vote":
            self.record.ballot(line.seat, line.target)
        else:
            self.record.tally(line.target)

    def _by_night(self, line: _Line) -> None:
        record = self.record
        victim = line.target if (line.kind, line.word.lower()) == ("attack", "true") else None
        # Some servers go through one more night after the exile that decided the game.
        if record.table.endings() and victim is None:
            return
        self._sleep()
        match line.kind:
            case "whisper":
                self._say(line, "wolf_chat")
            case "divine":
                record.decide("check", line.seat, target=line.target, result=_CAMPS[line.word])
            case "guard":
                record.decide("guard", line.seat, target=line.target)
            case "attackVote":
                together = self._last_kind == line.kind
                record.decide("kill_vote", line.seat, with_last=together, target=line.target)
            case _:
                record.kill(line.target)
                if victim is not None:
                    self._deaths[victim] = "knife"

    def _say(self, line: _Line, type: str, **fields: Any) -> None:
        if line.text.strip() not in _CONTROL_WORDS:
            self.record.decide(type, line.seat, text=line.text.strip(), **fields)
