"""What a seat can be sure of at each of its decisions. Nothing that is merely said counts."""

from collections.abc import Iterator
from dataclasses import dataclass

from games.werewolf.rules import events as ev
from games.werewolf.rules.log import GameLog
from games.werewolf.rules.roles import ROLES, SHOOTERS, WOLVES, Role, camp_of
from games.werewolf.scoring.deals import Constraint, Holds, Lived, WentOn

DEAL = 0  # Stands for an event's number where a fact comes with the seat's own card.
_ANY = frozenset(ROLES)
# The roles that make each answer true.
ROLES_OF: dict[str, frozenset[Role]] = {
    **{role: frozenset({role}) for role in ROLES},
    **{camp: frozenset(r for r in ROLES if camp_of(r) == camp) for camp in ("village", "wolves")},
}


@dataclass(frozen=True, slots=True)
class Fact:
    seq: int
    constraint: Constraint


@dataclass(frozen=True, slots=True)
class Knowledge:
    dead: tuple[int, ...]
    facts: tuple[Fact, ...]


def knowledge_of(log: GameLog, seat: int) -> dict[int, Knowledge]:
    """By the number of each of the seat's decisions. A check's result comes after its decision."""
    witness = _Witness(log, seat)
    facts = [Fact(DEAL, constraint) for constraint in witness.dealt()]
    known = {}
    last_death = None
    for event in log.events:
        if isinstance(event, ev.Action):
            if last_death and not log.board.house_rules:
                facts.append(Fact(last_death, WentOn(len(witness.dead), log.board.rules)))
            last_death = None
            if event.seat == seat:
                known[event.seq] = Knowledge(tuple(witness.dead), tuple(facts))
        # A death itself is hidden for its cause; the event before it has made it known.
        if isinstance(event, ev.Death):
            last_death = event.seq
        if isinstance(event, ev.Death) or event.is_seen_by(seat):
            facts += [Fact(event.seq, constraint) for constraint in witness.see(event)]
    return known


class _Witness:
    def __init__(self, log: GameLog, seat: int) -> None:
        self._log, self._seat, self._roles = log, seat, log.roles
        self._board = frozenset(self._roles.values())
        self._refereed = not log.board.house_rules
        self.dead: list[int] = []
        # What the seat saw of the night, and how many were dead when it fell.
        self._night: dict[str, ev.Kill | ev.Guard | ev.Potion] = {}
        self._round = self._dead_at_dusk = 0

    def dealt(self) -> Iterator[Constraint]:
        is_wolf = self._roles[self._seat] in WOLVES
        for seat, role in self._roles.items():
            if seat == self._seat or (is_wolf and role in WOLVES):
                yield Holds(seat, ROLES_OF[role])

    def see(self, event: ev.Event) -> Iterator[Constraint]:  # noqa: C901
        if event.round > self._round:
            self._round, self._dead_at_dusk, self._night = event.round, len(self.dead), {}
        match event:
            case ev.Check(target=int(target), result=str(result)):
                # Houses differ on how the possessed appears to the seer.
                yield Holds(target, ROLES_OF[result] | {"possessed"})
            case ev.SelfDestruct():
                yield Holds(event.seat, WOLVES)
            case ev.Shot(target=int()):
                yield Holds(event.seat, SHOOTERS)
            case ev.Challenge():
                yield Holds(event.seat, ROLES_OF["knight"])
                yield Holds(event.target, ROLES_OF[event.result] | {"possessed"})
            case ev.IdiotReveal():
                yield Holds(event.target, ROLES_OF["idiot"])
            case ev.Reveal():
                yield Holds(event.target, ROLES_OF[event.role])
                if event.will:
                    yield Holds(event.will.seat, ROLES_OF[event.will.camp] | {"possessed"})
            case ev.Death():
                self.dead.append(event.target)
                if event.cause == "exile" and self._refereed and "idiot" in self._board:
                    yield Holds(event.target, _ANY - {"idiot"})
            case ev.Kill() | ev.Guard() | ev.Potion():
                self._night[event.type] = event
            case ev.Dawn() if self._refereed:
                yield from self._night_shows(event)
            case _:
                _proves_nothing: ev.Night | ev.Debate | ev.Election | ev.Shot | ev.GameOver = event

    def _night_shows(self, dawn: ev.Dawn) -> Iterator[Constraint]:
        """Who must have been at work, for the dawn to be what it is."""
        kill, guard, potion = map(self._night.get, ("kill", "guard", "potion"))
        not_knifed = set(dawn.targets) - {kill.target} if kill else set()
        poisoned = len(dawn.targets) > 1 or bool(not_knifed)
        # A guarded seat dies only of poison, or of the antidote on top of the guard.
        if poisoned or (guard and guard.target in dawn.targets):
            yield Lived(self._dead_at_dusk, ROLES_OF["witch"])

        victim = kill.target if kill else None
        # A victim who self-destructed in the election is not named at dawn.
        if victim is None or victim in dawn.targets or victim in self.dead:
            return
        rescuers = self._board & {"guard", "witch"}
        if poisoned or (isinstance(potion, ev.Potion) and potion.kind != "antidote"):
            rescuers -= {"witch"}
        yield Lived(self._dead_at_dusk, frozenset(rescuers))
        rule = self._log.board.rules.witch_self_save
        may_save_herself = rule == "always" or (rule == "first_night" and dawn.round == 1)
        if rescuers == {"witch"} and not may_save_herself:
            yield Holds(victim, _ANY - {"witch"})
