"""The settings of `wolfcast evolve`."""

from typing import Self

from pydantic import Field

from games.core.languages import Language
from games.core.records import Record, Text
from games.werewolf.rules.board import Board
from games.werewolf.tournaments.spec import MAX_PARALLEL

MAX_GENERATIONS = 1000
MAX_DEALS = 50_000
# About as many games as one prompt can tell of.
_MOST_PRACTICE = 12


class Settings(Record):
    # In all, the earlier ones included.
    generations: int = Field(default=1, ge=1, le=MAX_GENERATIONS)
    # For each side of a trial.
    games: int = Field(default=40, ge=1, le=MAX_DEALS)
    board: Board
    language: Language = "en"
    opponents: tuple[Text, ...] = Field(min_length=1, max_length=100)
    coach: Text
    seed: int = 0
    parallel: int = Field(default=4, ge=1, le=MAX_PARALLEL)
    # A version that the last generation tries, instead of writing one.
    candidate: int | None = None

    @property
    def practice_games(self) -> int:
        return 0 if self.candidate else min(self.games, _MOST_PRACTICE)

    def of_generation(self, nth: int) -> Self:
        return self if nth == self.generations else self.model_copy(update={"candidate": None})
