"""The deals of a generation. The learner holds every seat of one camp, and each camp in turn."""

import random
from dataclasses import dataclass
from typing import Literal

from games.werewolf.playbooks.settings import Settings
from games.werewolf.rules.roles import CAMPS, Camp, Role, camp_of
from games.werewolf.tournaments.schedules import Lineup

Part = Literal["practice", "trial"]


@dataclass(frozen=True, slots=True)
class Deal:
    seed: int
    roles: list[Role]
    camp: Camp
    opponent: str

    def lineup(self, learner: str) -> Lineup:
        seats = (learner if camp_of(role) == self.camp else self.opponent for role in self.roles)
        return Lineup(self.seed, tuple(seats))


def deals_of(settings: Settings, generation: int, part: Part) -> list[Deal]:
    """Each part of each generation has a stream of seeds to itself, so no game serves twice."""
    draw = random.Random(f"{settings.seed}:{generation}:{part}")
    deals = []
    for index in range(settings.games if part == "trial" else settings.practice_games):
        seed = draw.getrandbits(53)  # As many as JavaScript reads exactly from a log.
        opponent = settings.opponents[index // len(CAMPS) % len(settings.opponents)]
        deals.append(Deal(seed, settings.board.deal(seed), CAMPS[index % len(CAMPS)], opponent))
    return deals


def sides_of(index: int) -> tuple[str, str]:
    """Who plays a trial's deal first. It changes, in case a provider drifts or remembers."""
    return ("incumbent", "candidate") if index // len(CAMPS) % 2 else ("candidate", "incumbent")
