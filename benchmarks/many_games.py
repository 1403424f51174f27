"""Fifty games at once on one worker, against the longest of them alone.

    python -m benchmarks.many_games

Nine models sit at each table, and a stand-in provider answers every call after two seconds.
The worker is the real one, on SQLite and the embedded broker, and has LiteLLM loaded already.
"""

import os
import sys
from collections.abc import Iterable

from benchmarks.bench import empty_home, running, seconds_in_worker
from tests.support.provider import Provider

GAMES, DELAY, TARGET = 50, 2.0, 1.2


def play(seeds: Iterable[int], model: str) -> dict[int, float]:
    from games.actions.playing import start_game
    from games.werewolf.rules.board import builtin_boards

    board = builtin_boards()["standard-9"]
    games = [start_game(board, [model], language="en", seed=seed) for seed in seeds]
    return {game.setup["seed"]: seconds for game, seconds in seconds_in_worker(games).items()}


def main() -> None:
    with empty_home(), Provider() as provider:
        os.environ.update(provider.env)
        with running("worker", "--queues", "games"):
            play([0], provider.model)
            provider.delay = DELAY
            provider.requests.clear()
            together = play(range(1, GAMES + 1), provider.model)
            calls, longest = len(provider.requests), max(together, key=together.__getitem__)
            alone = play([longest], provider.model)[longest]
    ratio = together[longest] / alone
    print(
        f"{GAMES} games, {calls} calls: {together[longest]:.0f} s; the longest alone: {alone:.0f} s"
    )
    print(f"{ratio:.2f} x (target: at most {TARGET})")
    sys.exit(ratio > TARGET)


if __name__ == "__main__":
    main()
