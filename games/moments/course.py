"""The course of a game: the questions that detectors and scores keep asking of a log."""

from games.rules import events as ev
from games.rules.log import GameLog
from games.rules.roles import GODS, WOLVES, camp_of


class Course:
    def __init__(self, log: GameLog) -> None:
        self.log = log
        self.roles = log.roles
        self.wolves = {seat for seat, role in self.roles.items() if role in WOLVES}
        self.gods = {seat for seat, role in self.roles.items() if role in GODS}
        # The possessed is in neither `wolves` nor `village`.
        self.village = {seat for seat, role in self.roles.items() if camp_of(role) == "village"}
        self.deaths = {death.target: death for death in log.events_of(ev.Death)}
        self.votes = [tally for tally in log.events_of(ev.Tally) if tally.kind == "exile"]
        self.kills = {kill.round: kill for kill in log.events_of(ev.Kill)}
        self.dawns = {dawn.round: dawn for dawn in log.events_of(ev.Dawn)}

    def alive(self, seq: int) -> set[int]:
        """The seats that are still in the game when an event begins."""
        return {s for s in self.roles if s not in self.deaths or self.deaths[s].seq >= seq}

    def death(self, seat: int | None, cause: ev.Cause, round: int) -> ev.Death | None:
        """The seat's death, if it came about in this way and in this round."""
        death = self.deaths.get(seat) if seat else None
        return death if death and (death.cause, death.round) == (cause, round) else None

    def exile(self, tally: ev.Tally) -> ev.Death | None:
        return self.death(tally.target, "exile", tally.round)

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
            if isinstance(event, ev.Dawn | ev.Tally | ev.Shot | ev.SelfDestruct):
                break
        return None

    def cause_of(self, death: ev.Death) -> ev.Event:
        """The knife, potion, vote, shot or self-destruction behind a death, where it is logged."""
        for event in reversed(self.log.events[: death.seq]):
            match death.cause, event:
                case "self_destruct", ev.SelfDestruct(seat=death.target):
                    return event
                case (
                    ("knife", ev.Kill(target=death.target, round=death.round))
                    | ("poison", ev.Potion(kind="poison", target=death.target))
                    | ("exile", ev.Tally(kind="exile", target=death.target))
                    | ("shot", ev.Shot(target=death.target))
                ):
                    return event
        return death
