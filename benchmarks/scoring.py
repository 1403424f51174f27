"""The CPU time of scoring a game, against Kaggle's environment playing one.

    python -m benchmarks.scoring
    python -m benchmarks.scoring --accuracy   # how logic or luck judges players of known skill
    python -m benchmarks.scoring --unthinking # writes the method page's table of such players

Scoring is timed from the log's JSON text to the whole score document, with logic or luck. The
games are played by bots, which state full beliefs at every decision.
"""

import argparse
import json
import sys
import time
from collections import Counter, defaultdict

from arena.presentation.baselines import BASELINES_FILE
from benchmarks.kaggle_peer import cpu_seconds_a_game
from games.werewolf.rules.log import GameLog
from games.werewolf.scoring.grades import grade_of
from games.werewolf.scoring.pooling import pool
from games.werewolf.scoring.scorecard import Scorecard, SeatCard
from tests.support.beliefs import blindly
from tests.support.bots import bot_game
from tests.support.unthinking import simulate

TARGET = 0.5


def cpu_seconds_to_score(board: str, games: int) -> float:
    texts = [bot_game(board, seed).model_dump_json() for seed in range(games)]
    started = time.process_time()
    for text in texts:
        Scorecard(GameLog.model_validate_json(text)).document()
    return (time.process_time() - started) / games


def show_accuracy(games: int = 100) -> None:
    """Two bots share each table. The same games are scored again with blind guesses as beliefs."""
    seats: dict[str, list[tuple[int, SeatCard]]] = defaultdict(list)
    for seed in range(games):
        log = bot_game(seed=seed, models=("bot", "bot/random")[:: 1 if seed % 2 else -1])
        for seat in Scorecard(log).seats:
            seats[str(seat.player.model)].append((seed, seat))
        seats["blind"] += [(seed, seat) for seat in Scorecard(blindly(log, seed)).seats]
    for name, played in seats.items():
        pooled = pool({**seat.row, "game": game} for game, seat in played)
        alone = [seat.pooled() for _, seat in played if seat.snapshots]
        edges = [edge for one in alone if (edge := one.figures["read_edge"])]
        print(f"{name}: {grade_of(pooled)}, edge {pooled.figures['read_edge']}")
        print(f"  single seats: {dict(Counter(map(grade_of, alone)))}")
        print(f"  {sum(e.low <= 0 <= e.high for e in edges)} of {len(edges)} intervals hold 0")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--board", default="standard-9", help="Kaggle's game has nine seats")
    parser.add_argument("--games", type=int, default=30)
    parser.add_argument("--accuracy", action="store_true")
    parser.add_argument("--unthinking", action="store_true")
    options = parser.parse_args()
    if options.unthinking:
        BASELINES_FILE.write_text(table := json.dumps(simulate(), indent=1) + "\n", "utf-8")
        print(table, end="")
        return
    if options.accuracy:
        show_accuracy()
        return
    ours, theirs = cpu_seconds_to_score(options.board, options.games), cpu_seconds_a_game()
    print(f"Scoring {options.board}: {1000 * ours:.0f} CPU ms a game")
    print(f"Kaggle's environment playing nine seats: {1000 * theirs:.0f} CPU ms a game")
    print(f"{ours / theirs:.3f} x Kaggle's time (target: under {TARGET})")
    sys.exit(ours / theirs >= TARGET)


if __name__ == "__main__":
    main()
