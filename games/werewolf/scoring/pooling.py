"""Pool the rows of many seats into a contestant's figures, each with a 95 % interval.

Seats and answers of one game share its luck, so a game is the unit of every interval.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from games.ratings.intervals import Figure, mean_of, rate_of

DIMENSIONS = ("first_order", "second_order", "stability", "dynamic_update", "strategy", "depth")
METRICS = ("vote_accuracy", "skill_efficiency", "kill_precision")
# Where the bins of the reliability plot meet.
BIN_EDGES = (0.5, 0.6, 0.7, 0.8, 0.9)
BINS = range(len(BIN_EDGES) + 1)
EDGE_RANGE = (-1.0, 1.0)

# Each rate's numerator and denominator.
RATES = {
    **{metric: (f"{metric}_hits", f"{metric}_of") for metric in METRICS},
    "village_win_rate": ("village_wins", "village_seats"),
    "wolf_win_rate": ("wolf_wins", "wolf_seats"),
    "invalid_rate": ("invalid_replies", "decisions"),
    "talked_out_rate": ("talked_out", "false_claims"),
    "slip_rate": ("slips", "answers"),
    "proof_rate": ("supported", "provable"),
    "impossible_rate": ("impossible_snapshots", "snapshots"),
    "certainty_rate": ("certain", "forecasts"),
    "certainty_accuracy": ("certain_right", "certain"),
    "read_accuracy": ("reads_right", "reads"),
}
# Each mean's sum and count, and the range of its values.
MEANS = {
    "brier": ("brier_sum", "forecasts", (0, 1)),
    "brier_chance": ("brier_chance_sum", "forecasts", (0, 1)),
    "read_chance": ("reads_expected", "reads", (0, 1)),
}
_SCORES = (*DIMENSIONS, *(f"{dimension}_chance" for dimension in DIMENSIONS))
_SUMS = (
    *(column for pair in RATES.values() for column in pair),
    *(column for column, _, _ in MEANS.values()),
    *(f"bin{index}_{part}" for index in BINS for part in ("count", "right", "confidence")),
    "update_cases",
)
# The numeric columns of a seat's row. Only the dimensions and their chance levels can be None.
ROW_COLUMNS = tuple(dict.fromkeys((*_SCORES, *_SUMS)))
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
        scores = self.cells[: len(_SCORES)]
        known = ~np.isnan(scores)
        return {
            name: mean_of(np.bincount(self.games, values), np.bincount(self.games, has), (0, 10))
            for name, values, has in zip(_SCORES, np.where(known, scores, 0), known, strict=True)
        }


def pool(rows: Seats | Iterable[Mapping[str, Any]]) -> Pooled:
    """The figures of some seats."""
    seats = rows if isinstance(rows, Seats) else Seats.of(rows)
    sums = {name: seats.sums(name) for name in _SUMS}
    figures = seats.dimensions()
    figures |= {name: rate_of(sums[hits], sums[of]) for name, (hits, of) in RATES.items()}
    for name, (total, count, bounds) in MEANS.items():
        figures[name] = mean_of(sums[total], sums[count], bounds)
    surplus = sums["reads_right"] - sums["reads_expected"]
    figures["read_edge"] = mean_of(surplus, sums["reads"], EDGE_RANGE)

    totals = {name: float(sums[name].sum()) for name in _SUMS}
    reliability = [
        Bin(totals[f"bin{i}_confidence"] / accuracy.of, accuracy)
        for i in BINS
        if (accuracy := rate_of(sums[f"bin{i}_right"], sums[f"bin{i}_count"]))
    ]
    return Pooled(len(surplus), len(seats), figures, totals, reliability)
