"""Pool the rows of many seats into a contestant's figures, each with a 95 % interval.

Seats and answers of one game share its luck, so a game is the unit of every interval.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import TypeAdapter

from games.ratings.intervals import Figure, mean_of, rate_of
from games.werewolf.scoring.columns import (
    BINS,
    EDGE_RANGE,
    MEANS,
    RATES,
    ROW_COLUMNS,
    SCORES,
    SUMS,
)

_PLACES = {column: place for place, column in enumerate(ROW_COLUMNS)}


@dataclass(frozen=True, slots=True)
class Bin:
    """A point of the reliability plot: how sure the seat was, and how often it was right."""

    confidence: float
    accuracy: Figure


@dataclass(frozen=True, slots=True)
class Pooled:
    games: int
    seats: int
    # The dimensions, `<dimension>_chance`, RATES, MEANS and `read_edge`. None: nothing to count.
    figures: Mapping[str, Figure | None]
    # The sum of each counting column, such as `update_cases`.
    totals: Mapping[str, float]
    reliability: Sequence[Bin]


POOLED = TypeAdapter(Pooled)


@dataclass(frozen=True, slots=True)
class Seats:
    """Seats' rows as one array, so that many selections can be pooled from one reading."""

    # A number for each seat, equal for the seats of one game.
    games: NDArray[np.intp]
    # A row for each of ROW_COLUMNS, and a column for each seat. None is NaN.
    cells: NDArray[np.float64]

    @classmethod
    def of(cls, rows: Iterable[Mapping[str, Any]]) -> Self:
        """A row has ROW_COLUMNS, and its game's id as `game`."""
        listed = list(rows)
        return cls.in_games([row["game"] for row in listed], map(itemgetter(*ROW_COLUMNS), listed))

    @classmethod
    def in_games(cls, games: Iterable[object], rows: Iterable[Sequence[float | None]]) -> Self:
        """From each seat's game, and its values in the order of ROW_COLUMNS."""
        numbers: dict[object, int] = {}
        places = [numbers.setdefault(game, len(numbers)) for game in games]
        cells = np.array(list(rows), dtype=float)
        return cls(np.array(places, dtype=np.intp), cells.reshape(-1, len(ROW_COLUMNS)).T.copy())

    def __len__(self) -> int:
        return len(self.games)

    def where(self, chosen: NDArray[np.bool_]) -> "Seats":
        places = np.flatnonzero(chosen)
        games = self.games[places]
        numbers = np.cumsum(np.bincount(games) > 0) - 1
        return Seats(numbers[games], self.cells.take(places, axis=1))

    def win_rate(self, chosen: NDArray[np.bool_]) -> Figure | None:
        """Of some of the seats. It reads two columns, where `where` would copy them all."""
        wins = self.cells[_PLACES["village_wins"]] + self.cells[_PLACES["wolf_wins"]]
        games = self.games[chosen]
        return rate_of(np.bincount(games, wins[chosen]), np.bincount(games))

    def sums(self, column: str) -> NDArray[Any]:
        """A counting column's sum in each game."""
        return np.bincount(self.games, self.cells[_PLACES[column]])

    def rate(self, name: str) -> Figure | None:
        return rate_of(*map(self.sums, RATES[name]))

    def dimensions(self) -> dict[str, Figure | None]:
        """The six, and their chance levels."""
        scores = self.cells[: len(SCORES)]
        known = ~np.isnan(scores)
        return {
            name: mean_of(np.bincount(self.games, values), np.bincount(self.games, has), (0, 10))
            for name, values, has in zip(SCORES, np.where(known, scores, 0), known, strict=True)
        }


def pool(rows: Seats | Iterable[Mapping[str, Any]]) -> Pooled:
    """The figures of some seats."""
    seats = rows if isinstance(rows, Seats) else Seats.of(rows)
    sums = {name: seats.sums(name) for name in SUMS}
    figures = seats.dimensions()
    figures |= {name: rate_of(sums[hits], sums[of]) for name, (hits, of) in RATES.items()}
    for name, (total, count, bounds) in MEANS.items():
        figures[name] = mean_of(sums[total], sums[count], bounds)
    surplus = sums["reads_right"] - sums["reads_expected"]
    figures["read_edge"] = mean_of(surplus, sums["reads"], EDGE_RANGE)

    totals = {name: float(sums[name].sum()) for name in SUMS}
    reliability = [
        Bin(totals[f"bin{i}_confidence"] / accuracy.of, accuracy)
        for i in BINS
        if (accuracy := rate_of(sums[f"bin{i}_right"], sums[f"bin{i}_count"]))
    ]
    return Pooled(len(surplus), len(seats), figures, totals, reliability)
