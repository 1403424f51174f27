"""A board: which roles are dealt, and the options on which houses differ."""

import random
import tomllib
from collections import Counter
from collections.abc import Mapping
from functools import cache
from importlib import resources
from typing import Annotated, Any, Literal, Self

from pydantic import ConfigDict, Field, StrictBool, StrictInt, ValidationError, model_validator

from games.core.errors import WolfcastError
from games.core.records import Record, Text, first_problem, printable
from games.werewolf.rules.roles import CARDS, GODS, PLAYED_ROLES, ROLES, WOLVES, Role

DEFAULT_BOARD = "standard-9"
MIN_SEATS, MAX_SEATS = 3, 18


class BoardError(WolfcastError):
    pass


class Rules(Record):
    # An option that we do not know would change the game, so it cannot be ignored.
    model_config = ConfigDict(extra="forbid")

    win: Literal["side", "all", "parity"] = "side"
    witch_self_save: Literal["first_night", "never", "always"] = "first_night"
    both_wiped_out: Literal["wolves", "village"] = "wolves"
    tie: Literal["runoff", "runoff_all_vote", "nobody"] = "runoff"
    sheriff: StrictBool = False
    self_destruct: StrictBool = True
    discussion_rounds: StrictInt = Field(default=1, ge=1, le=3)
    max_rounds: StrictInt = Field(default=12, ge=1, le=100)


class Board(Record):
    model_config = ConfigDict(extra="forbid")

    name: Text = Field(min_length=1, max_length=60)
    roles: dict[Role, Annotated[StrictInt, Field(ge=0)]]
    rules: Rules = Rules()

    @model_validator(mode="after")
    def _playable(self) -> Self:
        if reason := why_impossible(self.roles, self.rules):
            raise ValueError(reason)
        return self

    @property
    def size(self) -> int:
        return sum(self.roles.values())

    def deal(self, seed: int) -> list[Role]:
        """The role of each seat, from seat 1 on."""
        cards = [role for role in ROLES for _ in range(self.roles.get(role, 0))]
        random.Random(f"{seed}:deal").shuffle(cards)
        return cards


def why_impossible(roles: Mapping[Role, int], rules: Rules) -> str | None:
    """Why no game can be played with these roles and rules, or None if one can."""
    count = +Counter(roles)
    seats = count.total()
    wolves = sum(count[role] for role in WOLVES)
    if foreign := sorted(count.keys() - PLAYED_ROLES):
        return f"the role {foreign[0]} occurs in imported games only and cannot be played"
    if not MIN_SEATS <= seats <= MAX_SEATS:
        return f"a board has {MIN_SEATS} to {MAX_SEATS} seats, and this one has {seats}"
    if not wolves:
        return "there is no wolf, so the village has won before the first night"
    if wolves == seats:
        return "everyone is a wolf, so the wolves have won before the first night"
    if doubled := [r for r in count if count[r] > 1 and not CARDS[r].common]:
        return f"a board has at most one {doubled[0]}"
    if rules.win == "side" and not (GODS & count.keys() and count["villager"]):
        return 'win = "side" needs a god and a villager, or the wolves have won at the deal'
    if rules.win == "parity" and 2 * wolves >= seats:
        return 'win = "parity" needs fewer wolves than others, or the wolves have won at the deal'
    return None


def read_board(settings: Mapping[str, Any], default_name: str) -> Board:
    try:
        return Board.model_validate({"name": default_name, **settings})
    except ValidationError as error:
        raise BoardError(_explained(error)) from error


def _explained(error: ValidationError) -> str:
    """The slips of someone who writes a board by hand, with what to write instead."""
    problem = error.errors()[0]
    path = [printable(str(part)) for part in problem["loc"] if part != "[key]"]
    place = ".".join(path)
    unknown_role = "[key]" in problem["loc"]
    if path == ["roles"]:
        return "a board needs a [roles] table with a count for each role, such as werewolf = 2"
    if not unknown_role and problem["type"] != "extra_forbidden":
        return first_problem(error)
    if path[-1] in Rules.model_fields:
        return f"{place}: this option belongs under [rules]"
    if unknown_role:
        playable = ", ".join(PLAYED_ROLES)
        return f"{place}: there is no such role; the roles are {playable}"
    if len(path) > 1:
        return f"{place}: there is no such option; the options are {', '.join(Rules.model_fields)}"
    return f"{place}: a board has only a name, [roles] and [rules]"


@cache
def builtin_boards() -> Mapping[str, Board]:
    files = (resources.files("games.werewolf.rules") / "boards").iterdir()
    boards = [
        read_board(tomllib.loads(file.read_text("utf-8")), file.name.removesuffix(".toml"))
        for file in files
    ]
    return {board.name: board for board in sorted(boards, key=lambda b: (b.size, b.name))}
