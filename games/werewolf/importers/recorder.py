"""Builds the log of an imported game. Our rules decide who saw each event."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from games.core.errors import LogError
from games.core.logs import Source
from games.files import limits
from games.files.documents import shaped
from games.files.language import spoken_language
from games.werewolf.rules import events as ev
from games.werewolf.rules.board import Rules
from games.werewolf.rules.log import GameLog, LoggedBoard, Player
from games.werewolf.rules.roles import Camp, Role
from games.werewolf.rules.table import Table

# The nearest that our options come to the rules of the formats that are not refereed.
PARITY_RULES = Rules(win="parity", tie="nobody", self_destruct=False, max_rounds=100)
# The roles of Kaggle and of Werewolf Arena.
ARENA_ROLES: dict[str, Role] = {
    "Werewolf": "werewolf",
    "Villager": "villager",
    "Seer": "seer",
    "Doctor": "doctor",
}

# Each seat's name, role and model.
Cast = list[tuple[str, Role, str | None]]


def unstated_licence(of_project: str) -> str:
    """Anyone can run these programs, and a program's licence does not cover what it writes."""
    return f"Not stated in the file (the project's repository: {of_project})"


@contextmanager
def at(place: str) -> Iterator[None]:
    """Name the place in the source in any error raised within."""
    try:
        yield
    except LogError as error:
        raise LogError(f"{place}: {error}", error.code) from error


class Recorder:
    def __init__(self, cast: Cast, rules: Rules = PARITY_RULES) -> None:
        self.players = _seated(cast)
        self.table = Table({player.seat: player.role for player in self.players}, rules, seed=None)
        self.table.phase = "day"
        self._events: list[dict[str, Any]] = []
        self._step = 0
        self._ballots: dict[int, int | None] = {}

    def role(self, seat: int) -> Role:
        if seat not in self.table.roles:
            raise LogError(f"there is no seat {seat}")
        return self.table.roles[seat]

    def seat_named(self, name: str) -> int:
        for player in self.players:
            if player.name == name:
                return player.seat
        raise LogError(f"no player is called {name[:60]!r}")

    def holder(self, role: Role) -> int:
        seat = self.table.living(role)
        if seat is None:
            raise LogError(f"the {role} acts, but no {role} is alive")
        return seat

    def nightfall(self) -> None:
        self.table.round += 1
        self.table.phase = "night"

    def decide(self, type: str, seat: int, *, with_last: bool = False, **fields: Any) -> None:
        """A decision. `with_last`: made at the same moment as the decision before it."""
        self.role(seat)
        self._step += not with_last
        seen_by: ev.Audience = (seat,)
        if type in ("wolf_chat", "kill_vote"):
            seen_by = self.table.living_wolves()
        elif type in ("speech", "self_destruct", "shot"):
            seen_by = "all"
        self._add(type, seen_by, seat=seat, step=self._step, **fields)

    def kill(self, target: int | None) -> None:
        witch = self.table.living("witch") if self.table.has_antidote else None
        seen_by = sorted([*self.table.living_wolves(), *filter(None, [witch])])
        self._add("kill", tuple(seen_by), target=target)

    def dawn(self, deaths: Mapping[int, ev.Cause], saved: int | None = None) -> None:
        self.table.phase = "day"
        self._add("dawn", "all", targets=sorted(deaths), saved=saved)
        for seat in sorted(deaths):
            self.die(seat, deaths[seat])

    def ballot(
        self, seat: int, target: int | None, attempt: int = 1, *, blind: bool = True, **fields: Any
    ) -> None:
        if seat in self._ballots:
            raise LogError(f"seat {seat} votes twice")
        if target is not None:
            self.role(target)
        fields |= {"kind": "exile", "attempt": attempt, "target": target}
        self.decide("ballot", seat, with_last=blind and bool(self._ballots), **fields)
        self._ballots[seat] = target

    def tally(self, exiled: int | None, attempt: int = 1) -> None:
        """Show the ballots cast since the last tally, if there was a vote, and exile its choice."""
        if not self._ballots and exiled is None:
            return
        shown = [{"seat": seat, "target": self._ballots[seat]} for seat in sorted(self._ballots)]
        self._ballots = {}
        self._add("tally", "all", kind="exile", attempt=attempt, ballots=shown, target=exiled)
        if exiled is not None:
            self.die(exiled, "exile")

    def die(self, seat: int, cause: ev.Cause) -> None:
        self.role(seat)
        if seat not in self.table.alive:
            raise LogError(f"seat {seat} dies a second time")
        self.table.alive = self.table.others(seat)
        self._add("death", (), target=seat, cause=cause)

    def reveal(self, seat: int, will: ev.Will | None = None) -> None:
        self._add("reveal", "all", target=seat, role=self.role(seat), will=will)

    def finish(self, winner: Camp | None, source: Source, board: str = "") -> GameLog:
        """No winner is a draw. Unless `board` names one of ours, the game had house rules."""
        endings: list[ev.WinType] = self.table.endings() if winner else ["draw"]
        if not endings or (endings[0] == "wolves_out") != (winner == "village"):
            alive = ", ".join(map(str, self.table.alive))
            raise LogError(f"the {winner} cannot have won with seats {alive} alive at the end")
        self._add("game_over", "all", winner=winner, win_type=endings[0])
        talk = " ".join(event["text"] for event in self._events if event["type"] == "speech")
        name = board or f"{source.format}-{len(self.players)}"
        document = {
            "language": spoken_language(talk),
            "source": source,
            "board": LoggedBoard(name=name, rules=self.table.rules, house_rules=not board),
            "players": self.players,
            "events": self._events,
        }
        return shaped(GameLog, document)

    def _add(self, type: str, seen_by: ev.Audience, **fields: Any) -> None:
        if len(self._events) == limits.ITEMS:
            raise LogError(f"the game is over the limit of {limits.ITEMS:,} events", "too_large")
        when = {"seq": len(self._events) + 1, "round": self.table.round, "phase": self.table.phase}
        self._events.append({**when, "type": type, "seen_by": seen_by, **fields})


def _seated(cast: Cast) -> list[Player]:
    if not 3 <= len(cast) <= 30:
        raise LogError(f"a game has 3 to 30 players, and this one has {len(cast)}")
    return [
        shaped(Player, {"seat": seat, "name": name, "role": role, "model": model}, f"seat {seat}")
        for seat, (name, role, model) in enumerate(cast, 1)
    ]


def known_role(word: str, roles: Mapping[str, Role]) -> Role:
    for name, role in roles.items():
        if name.lower() == word.strip().lower():
            return role
    raise LogError(f"the role {word[:60]!r} is none of {', '.join(roles)}")
