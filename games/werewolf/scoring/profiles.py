"""What a contestant's own page shows beyond its row: camps, roles, opponents and history."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from games.core.records import Record
from games.ratings.intervals import Figure
from games.ratings.results import Result
from games.werewolf.rules.roles import CAMPS, ROLES, Camp, Role, camp_of
from games.werewolf.scoring.pooling import Seats

HISTORY_POINTS = 120

T = TypeVar("T")


class Point(NamedTuple):
    games: int
    day: str
    elo: float


class Meetings(NamedTuple):
    wins: int
    draws: int
    losses: int


class Profile(Record):
    # The six dimensions and their chance levels.
    camps: dict[Camp, dict[str, Figure | None]]
    role_win_rates: dict[Role, Figure | None]
    meetings: dict[str, Meetings]
    history: list[Point]


def profile_of(
    seats: Seats, roles: NDArray[np.str_], meetings: dict[str, Meetings], history: list[Point]
) -> Profile:
    """`roles` has the role of each of the seats."""
    by_role = {role: held for role in ROLES if (held := roles == role).any()}
    by_camp = {
        camp: np.any(masks, axis=0)
        for camp in CAMPS
        if (masks := [held for role, held in by_role.items() if camp_of(role) == camp])
    }
    return Profile(
        camps={camp: seats.where(held).dimensions() for camp, held in by_camp.items()},
        role_win_rates={role: seats.win_rate(held) for role, held in by_role.items()},
        meetings=meetings,
        history=history,
    )


def meetings_in(results: Iterable[Result]) -> dict[str, dict[str, Meetings]]:
    """How each name fared against each other, in games where neither sat in the other's camp."""
    pairs: dict[float, Counter[tuple[str, str]]] = defaultdict(Counter)
    for result in results:
        village, wolves = set(result.first), set(result.second)
        pairs[result.outcome].update(product(village - wolves, wolves - village))
    outcomes: dict[str, dict[str, Counter[float]]] = defaultdict(lambda: defaultdict(Counter))
    for outcome, met in pairs.items():
        for (villager, wolf), times in met.items():
            outcomes[villager][wolf][outcome] += times
            outcomes[wolf][villager][1 - outcome] += times
    return {
        name: {other: Meetings(seen[1], seen[0.5], seen[0]) for other, seen in others.items()}
        for name, others in outcomes.items()
    }


def thinned(points: Sequence[T]) -> list[T]:
    """As many as a chart can show, evenly spaced, with the first and the last."""
    if len(points) <= HISTORY_POINTS:
        return list(points)
    return [points[at * (len(points) - 1) // (HISTORY_POINTS - 1)] for at in range(HISTORY_POINTS)]
