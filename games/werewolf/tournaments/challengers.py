"""Seats a model that joins a tournament on the deals that the others have played."""

import random
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import cycle, zip_longest

from games.werewolf.rules.board import Board
from games.werewolf.rules.roles import camp_of
from games.werewolf.tournaments.schedules import Lineup, Seating


def catching_up(
    board: Board, lineups: Sequence[Lineup], challengers: Mapping[str, int], seating: Seating
) -> list[Lineup]:
    """The games still owed to the challengers, each given with the number of games before it came.

    They take turns, a deal at a time, so that a round that ends early has seated them alike.
    """
    owed = [
        [_replays(board, seed, name, rivals, seating) for seed, rivals in _deals(lineups[:joined])]
        for name, joined in sorted(challengers.items())
    ]
    scheduled = set(lineups)
    left = [
        [games for deal in deals if (games := [game for game in deal if game not in scheduled])]
        for deals in owed
    ]
    return [game for turn in zip_longest(*left) for deal in turn for game in deal or ()]


def _deals(before: Sequence[Lineup]) -> list[tuple[int, list[str]]]:
    """The deals of the model that has played most, each with the rivals in another order."""
    played: dict[str, set[int]] = defaultdict(set)
    for lineup in before:
        for name in lineup.models:
            played[name].add(lineup.seed)
    rivals = sorted(played)
    seeds = sorted(played[max(rivals, key=lambda name: len(played[name]))])
    return [
        (seed, rivals[at % len(rivals) :] + rivals[: at % len(rivals)])
        for at, seed in enumerate(seeds)
    ]


def _replays(
    board: Board, seed: int, challenger: str, rivals: list[str], seating: Seating
) -> list[Lineup]:
    """Games in which the challenger holds every seat of this deal once, as the others did."""
    roles = board.deal(seed)
    if seating == "camps":
        return [
            Lineup(seed, tuple(challenger if camp_of(r) == camp else rivals[0] for r in roles))
            for camp in ("village", "wolves")
        ]
    replays = max(2, min(len(rivals), len(roles)))
    turns = random.Random(f"{seed}:challenger").sample(range(len(roles)), len(roles))
    others = cycle(rivals)
    return [
        Lineup(seed, tuple(challenger if t % replays == replay else next(others) for t in turns))
        for replay in range(replays)
    ]
