"""A tournament's settings, from its TOML file or the desk's form."""

from decimal import Decimal
from typing import Any, Self

from pydantic import ConfigDict, Field, StrictBool, StrictInt, ValidationError, model_validator

from games.core.errors import WolfcastError
from games.core.languages import Language
from games.core.records import Record, Text, first_problem
from games.werewolf.rules.board import DEFAULT_BOARD
from games.werewolf.tournaments.schedules import Seating, opening_games

MAX_GAMES = 100_000
MAX_PARALLEL = 64


class Spec(Record):
    # A misspelt `budget` must not be ignored.
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)

    name: Text = Field(min_length=1, max_length=100)
    models: tuple[Text, ...] = Field(max_length=200)
    games: StrictInt = Field(ge=1, le=MAX_GAMES)
    board: Text = Field(default=DEFAULT_BOARD, max_length=250)
    seating: Seating = "mixed"
    language: Language = "en"
    seed: StrictInt | None = Field(default=None, ge=0, le=2**62)
    budget: Decimal | None = Field(default=None, ge=0, le=10_000_000)
    precision: StrictInt | None = Field(default=None, ge=10, le=1000)
    round_games: StrictInt | None = Field(default=None, ge=2, le=MAX_GAMES)
    parallel: StrictInt = Field(default=4, ge=1, le=MAX_PARALLEL)
    produce: StrictBool = False
    publish: StrictBool = False
    # None leaves it as it is, since the desk can switch it too.
    public_records: StrictBool | None = None

    @model_validator(mode="after")
    def _has_opponents(self) -> Self:
        if len(self.models) < 2 or not all(self.models):
            raise ValueError("models: name at least two, and leave no name empty")
        if self.precision and self.games < (least := opening_games(len(self.models))):
            raise WolfcastError(f"games: with a precision, allow at least {least}", "too_few_games")
        return self


def read_spec(settings: dict[str, Any]) -> Spec:
    if unknown := [key for key in settings if key not in Spec.model_fields]:
        raise WolfcastError(
            f"there is no setting {unknown[0]!r}; the settings are {', '.join(Spec.model_fields)}"
        )
    if not isinstance(settings.get("models", []), list | tuple):
        raise WolfcastError('models: give a list, as in models = ["bot", "bot/random"]')
    try:
        return Spec.model_validate(settings)
    except ValidationError as error:
        raise WolfcastError(first_problem(error)) from error
