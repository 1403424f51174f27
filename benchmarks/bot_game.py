"""The CPU time of a bot game in memory, against Kaggle's environment with random agents.

    python -m benchmarks.bot_game

Both play nine seats. The first run installs Kaggle's environment (see kaggle_peer.py).
"""

import argparse
import sys
import time

from benchmarks import kaggle_peer
from tests.support.bots import bot_game

TARGET = 0.1


def cpu_seconds_a_game(games: int) -> float:
    bot_game(seed=games)  # Imports and phrase files are not counted, on either side.
    started = time.process_time()
    for seed in range(games):
        bot_game(seed=seed)
    return (time.process_time() - started) / games


def main() -> None:
    parser = argparse.ArgumentParser(description="Time bot games against Kaggle's environment.")
    parser.add_argument(
        "--games", type=int, default=20, help="Kaggle's; the bots play 5 times more"
    )
    games = parser.parse_args().games
    if games < 1:
        parser.error("--games is at least 1")
    theirs, ours = kaggle_peer.cpu_seconds_a_game(games), cpu_seconds_a_game(5 * games)
    print(f"Kaggle, random agents: {1000 * theirs:.0f} CPU ms a game")
    print(f"Wolfcast, bot:         {1000 * ours:.0f} CPU ms a game, with talk and beliefs")
    print(f"{ours / theirs:.3f} x Kaggle's time (target: at most {TARGET})")
    sys.exit(ours / theirs > TARGET)


if __name__ == "__main__":
    main()
