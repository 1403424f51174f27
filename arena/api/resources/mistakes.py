from collections.abc import Container
from typing import Literal, Self

from pydantic import Field

from arena.presentation.resources import Resource, Seq
from games.models import Game
from games.werewolf.mistakes import Kind, SaidIn, Standing
from summaries.queries import mistakes_of, reader_of


class Mistake(Resource):
    """What a seat thinks, says or does goes against what it had seen."""

    kind: Literal[Kind, "false_quote"]
    seat: int
    seq: Seq
    quote: str = Field(description="The log's own words. Empty for a belief or a move.")
    against: list[Seq] = Field(description="Empty if no single event refutes it.")
    standing: Standing = Field(description="Only `mistake` counts against the seat.")
    said_in: SaidIn
    target: int | None = Field(description="The seat that it is about.")
    topic: str = Field(description="What a false statement is about, such as `checked`.")
    stated: str = Field(description="The role, camp, rule or ballot that the seat states.")
    known: str = Field(description="The role or camp that it had said or been told before.")


class Mistakes(Resource):
    reader: str | None = Field(description="The model that read the game; null if only code did.")
    mistakes: list[Mistake]

    @classmethod
    def of(cls, game: Game, hidden: Container[int]) -> Self:
        shown = [found for found in mistakes_of(game) if not found.is_within(hidden)]
        return cls(reader=reader_of(game) or None, mistakes=shown)
