"""The CPU time of scoring a game, against Kaggle's environment playing one.

    python -m benchmarks.scoring

Scoring is timed from the log's JSON text to the whole score document, with logic or luck. The
games are played by bots, which state full beliefs at every decision.
"""

import argparse
import sys
import time

from benchmarks.kaggle_peer import cpu_seconds_a_game
from games.rules.log import GameLog
from games.scoring.scorecard import Scorecard
from tests.support.bots import bot_game

TARGET = 0.5


def cpu_seconds_to_score(board: str, games: int) -> float:
    texts = [bot_game(board, seed).model_dump_json() for seed in range(games)]
    started = time.process_time()
    for text in texts:
        Scorecard(GameLog.model_validate_json(text)).document()
    return (time.process_time() - started) / games


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--board", default="standard-9", help="Kaggle's game has nine seats")
    parser.add_argument("--games", type=int, default=30)
    options = parser.parse_args()
    ours, theirs = cpu_seconds_to_score(options.board, options.games), cpu_seconds_a_game()
    print(f"Scoring {options.board}: {1000 * ours:.0f} CPU ms a game")
    print(f"Kaggle's environment playing nine seats: {1000 * theirs:.0f} CPU ms a game")
    print(f"{ours / theirs:.3f} x Kaggle's time (target: under {TARGET})")
    sys.exit(ours / theirs >= TARGET)


if __name__ == "__main__":
    main()
