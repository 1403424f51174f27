"""What a contestant's own page shows beyond its row: camps, roles, opponents and history."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from games.core.records import Record
from games.ratings.intervals import Figure, rate_of
from games.ratings.results import Result
from games.werewolf.rules.roles import CAMPS, ROLES, Camp, Role, camp_of
from games.werewolf.scoring.pooling import DIMENSIONS, pool

HISTORY_POINTS = 120

T = TypeVar("T")
# A row for `pool`, with the seat's `role` as well.
SeatRow = Mapping[str, Any]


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
    seats: Sequence[SeatRow], meetings: dict[str, Meetings], history: list[Point]
) -> Profile:
    by_role = {role: [seat for seat in seats if seat["role"] == role] for role in ROLES}
    by_camp = {camp: [seat for seat in seats if camp_of(seat["role"]) == camp] for camp in CAMPS}
    return Profile(
        camps={camp: _dimensions(held) for camp, held in by_camp.items() if held},
        role_win_rates={role: _win_rate(held) for role, held in by_role.items() if held},
        meetings=meetings,
        history=history,
    )


def meetings_in(results: Iterable[Result]) -> dict[str, dict[str, Meetings]]:
    """How each name fared against each other, in games where neither sat in the other's camp."""
    outcomes: dict[str, dict[str, Counter[float]]] = defaultdict(lambda: defaultdict(Counter))
    for result in results:
        village, wolves = set(result.first), set(result.second)
        for villager in village - wolves:
            for wolf in wolves - village:
                outcomes[villager][wolf][result.outcome] += 1
                outcomes[wolf][villager][1 - result.outcome] += 1
    return {
        name: {other: Meetings(seen[1], seen[0.5], seen[0]) for other, seen in others.items()}
        for name, others in outcomes.items()
    }


def thinned(points: Sequence[T]) -> list[T]:
    """As many as a chart can show, evenly spaced, with the first and the last."""
    if len(points) <= HISTORY_POINTS:
        return list(points)
    return [points[at * (len(points) - 1) // (HISTORY_POINTS - 1)] for at in range(HISTORY_POINTS)]


def _dimensions(seats: Sequence[SeatRow]) -> dict[str, Figure | None]:
    figures = pool(seats).figures
    return {name: figures[name] for one in DIMENSIONS for name in (one, f"{one}_chance")}


def _win_rate(seats: Sequence[SeatRow]) -> Figure | None:
    played = Counter(seat["game"] for seat in seats)
    won = {seat["game"] for seat in seats if seat["village_wins"] or seat["wolf_wins"]}
    return rate_of([count * (game in won) for game, count in played.items()], [*played.values()])
