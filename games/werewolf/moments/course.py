"""The course of a game: the questions that detectors and scores keep asking of a log."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from games.werewolf.moments.claims import Claim, stated_claims
from games.werewolf.rules import events as ev
from games.werewolf.rules.log import GameLog
from games.werewolf.rules.roles import GODS, WOLVES, Role, camp_of

if TYPE_CHECKING:  # Mistakes are found with the help of a course.
    from games.werewolf.mistakes import Mistake

MAX_SPAN = 8


class Course:
    def __init__(
        self, log: GameLog, found: Iterable[Claim] = (), mistakes: Iterable["Mistake"] = ()
    ) -> None:
        """`found` are claims read from the text of speeches that state none themselves."""
        self.log = log
        self.claims = sorted([*stated_claims(log), *found], key=lambda claim: claim.seq)
        self.mistakes = list(mistakes)
        self.roles = log.roles
        self.wolves = {seat for seat, role in self.roles.items() if role in WOLVES}
        self.gods = {seat for seat, role in self.roles.items() if role in GODS}
        # The possessed is in neither `wolves` nor `village`.
        self.village = {seat for seat, role in self.roles.items() if camp_of(role) == "village"}
        self.deaths = {death.target: death for death in log.events_of(ev.Death)}
        self.votes = [tally for tally in log.events_of(ev.Tally) if tally.kind == "exile"]
        self.kills = {kill.round: kill for kill in log.events_of(ev.Kill)}

    def alive(self, seq: int) -> set[int]:
        """The seats that are still in the game when an event begins."""
        return {s for s in self.roles if s not in self.deaths or self.deaths[s].seq >= seq}

    def death(self, seat: int | None, cause: ev.Cause, round: int) -> ev.Death | None:
        """The seat's death, if it came about in this way and in this round."""
        death = self.deaths.get(seat) if seat else None
        return death if death and (death.cause, death.round) == (cause, round) else None

    def exile(self, tally: ev.Tally) -> ev.Death | None:
        return self.death(tally.target, "exile", tally.round)

    def survives_the_night(self, seat: int, round: int) -> bool:
        return not (self.death(seat, "knife", round) or self.death(seat, "poison", round))

    def rescuers(self, kill: ev.Kill) -> list[ev.Guard | ev.Potion]:
        """The protection and the antidote that went to a night's victim."""
        antidotes = [p for p in self.log.events_of(ev.Potion) if p.kind == "antidote"]
        helps: list[ev.Guard | ev.Potion] = [*self.log.events_of(ev.Guard), *antidotes]
        return [act for act in helps if (act.round, act.target) == (kill.round, kill.target)]

    def role_claim(self, seat: int, role: Role, before: int | None = None) -> Claim | None:
        """The first time that a seat says it has a role."""
        claim = next((c for c in self.claims if (c.seat, c.role) == (seat, role)), None)
        return claim if claim and (before is None or claim.seq < before) else None

    def accusations(self, target: int, before: int) -> list[Claim]:
        """The claimed checks that call a seat a wolf."""
        return [
            c for c in self.claims if (c.target, c.camp) == (target, "wolves") and c.seq < before
        ]

    def span(self, first: int, last: int) -> tuple[int, int]:
        """From one event towards another, as far as it stays short and nobody starts talking."""
        between = self.log.events[first:last]
        talk = any(isinstance(event, ev.Speech | ev.WolfChat) for event in between)
        return (first, first) if talk or len(between) > MAX_SPAN else (first, max(first, last))

    def is_decided(self, seq: int) -> bool:
        """Whether the wolves own the vote, or a lone wolf is hopelessly far from any win."""
        alive = self.alive(seq)
        wolves, others = alive & self.wolves, alive - self.wolves
        to_kill = len(others)
        if self.log.board.rules.win == "side":
            to_kill = min(len(others & self.gods), len(others - self.gods))
        return len(wolves) >= len(others) or (len(wolves) == 1 and len(others) > 5 and to_kill > 2)

    def final_death(self) -> ev.Death | None:
        """The death that ended the game. Of a night's dead, it is one of the losing camp."""
        winner = self.log.outcome.winner
        if winner is None or not self.deaths:
            return None
        losers = self.wolves if winner == "village" else self.village
        if self.log.outcome.win_type == "gods_out":
            losers = self.gods
        elif self.log.outcome.win_type == "villagers_out":
            losers = self.village - self.gods
        elif self.log.outcome.win_type == "parity":
            losers = self.roles.keys() - self.wolves
        for event in reversed(self.log.events[:-1]):
            if isinstance(event, ev.Death) and event.target in losers:
                return event
            if isinstance(event, ev.Dawn | ev.Tally | ev.Shot | ev.SelfDestruct | ev.Challenge):
                break
        return None

    def cause_of(self, death: ev.Death) -> ev.Event:
        """The deed behind a death, where it is logged."""
        for event in reversed(self.log.events[: death.seq]):
            match death.cause, event:
                case "self_destruct", ev.SelfDestruct(seat=death.target):
                    return event
                case (
                    ("knife", ev.Kill(target=death.target, round=death.round))
                    | ("poison", ev.Potion(kind="poison", target=death.target))
                    | ("exile", ev.Tally(kind="exile", target=death.target))
                    | ("shot", ev.Shot(target=death.target))
                    | ("challenge", ev.Challenge(loser=death.target))
                ):
                    return event
        return death


def lead(tally: ev.Tally) -> tuple[float, float]:
    """The votes of the first and of the second."""
    first, second, *_ = [*tally.counts().values(), 0.0, 0.0]
    return first, second


def is_narrow(tally: ev.Tally) -> bool:
    """Whether one ballot made the difference in a real contest."""
    first, second = lead(tally)
    return second > 1 and 0 < first - second <= 1


def voters(tally: ev.Tally) -> set[int]:
    """Who voted for the seat that was chosen."""
    return {b.seat for b in tally.ballots if b.target is not None and b.target == tally.target}
