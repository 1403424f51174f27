"""A tournament's standings at one moment, in the form in which a round keeps them."""

from typing import Any

from games.core.records import Record
from games.ratings.bradley_terry import Rating
from games.ratings.differences import Difference, established_ranks


class KeptRow(Record):
    # As on the leaderboard.
    key: str
    name: str
    kind: str
    lookup: dict[str, Any]
    games: int
    rating: Rating | None


class KeptTable(Record):
    games: int
    unrated_games: int
    editions: tuple[str, ...]
    # Best first.
    rows: tuple[KeptRow, ...]
    # Between the rows' keys.
    differences: tuple[Difference, ...]
    # Whether the ratings' intervals allow for stopping early.
    widened: bool = False

    @property
    def ranks(self) -> dict[str, int]:
        return {row.key: row.rating.rank for row in self.rows if row.rating}

    @property
    def established(self) -> list[str]:
        return established_ranks([row.key for row in self.rows], self.differences)
