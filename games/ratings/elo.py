"""Team Elo. It follows the order of the games, so it tells a history and ranks nobody."""

from collections import defaultdict
from collections.abc import Iterable

from games.ratings.results import AVERAGE, Result, win_chance

K = 32
# A setting's advantage is learnt from every game in it, so it takes smaller steps.
K_ADVANTAGE = 8


def elo_histories(results: Iterable[Result]) -> dict[str, list[tuple[int, float]]]:
    """For each name, every game that it played: the game's position, and its Elo after it."""
    elo: dict[str, float] = defaultdict(lambda: AVERAGE)
    advantage: dict[str, float] = defaultdict(float)
    histories: dict[str, list[tuple[int, float]]] = defaultdict(list)
    for position, result in enumerate(results):
        lead = sum(stake * elo[name] for name, stake in result.stakes.items())
        surprise = result.outcome - win_chance(lead + advantage[result.setting])
        advantage[result.setting] += K_ADVANTAGE * surprise
        for name in {*result.first, *result.second}:
            elo[name] += K * result.stakes.get(name, 0) * surprise
            histories[name].append((position, elo[name]))
    return dict(histories)
