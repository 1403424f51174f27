"""Seats the models so that the luck of the deal is the same for all."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from games.werewolf.rules.board import Board
from games.werewolf.rules.roles import Role, camp_of

Seating = Literal["mixed", "camps"]


@dataclass(frozen=True, slots=True)
class Lineup:
    seed: int
    # One for each seat, from seat 1 on.
    models: tuple[str, ...]


def schedule(
    board: Board, models: Sequence[str], games: int, seating: Seating, first_seed: int
) -> list[Lineup]:
    """Each deal is played once for each model, so that every model holds every seat of it once.

    If the games do not divide by the models, the last deal is played less often, and then two
    models' counts of any seat, and at mixed tables of any role, differ by one at most.
    """
    lineups = []
    for deal, done in enumerate(range(0, games, len(models))):
        seed, replays = first_seed + deal, min(len(models), games - done)
        roles = board.deal(seed)
        if seating == "camps":
            tables = _one_a_camp(roles, models, replays, deal)
        else:
            tables = _mixed(roles, models, replays, random.Random(f"{seed}:seating"))
        lineups += [Lineup(seed, table) for table in tables]
    return lineups


def _one_a_camp(
    roles: list[Role], models: Sequence[str], replays: int, deal: int
) -> list[tuple[str, ...]]:
    count = len(models)
    # The distance to the opponent changes with the deal, so that every pair meets both ways.
    distance = 1 + deal % (count - 1) if replays == count else replays
    return [
        tuple(models[(replay + distance * (camp_of(role) == "wolves")) % count] for role in roles)
        for replay in range(replays)
    ]


def _mixed(
    roles: list[Role], models: Sequence[str], replays: int, draw: random.Random
) -> list[tuple[str, ...]]:
    """Each seat in turn takes the next `replays` models from an endless round of them."""
    count = len(models)
    order = draw.sample(list(models), count)
    # Shuffled, or a model might hold the same share of both camps, and no result would tell.
    turns = draw.sample(range(len(roles)), len(roles))
    if replays < count:
        by_role = sorted(turns, key=lambda seat: (camp_of(roles[seat]), roles[seat]))
        turns = [by_role.index(seat) for seat in range(len(roles))]

    def model(turn: int, replay: int) -> str:
        # When the round comes back to its start, the shift brings other models to each table.
        shift = turn * replays // math.lcm(replays, count)
        return order[(turn * replays + (replay + shift) % replays) % count]

    return [tuple(model(turn, replay) for turn in turns) for replay in range(replays)]


def next_seed(lineups: Sequence[Lineup]) -> int:
    """Of the first deal after all of these. A challenger's games go back to earlier ones."""
    return max(lineup.seed for lineup in lineups) + 1


def opening_games(models: int) -> int:
    """Played evenly, before there is anything to choose by."""
    return 2 * models
