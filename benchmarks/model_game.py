"""What Wolfcast adds to the time that a game spends waiting for models.

    python -m benchmarks.model_game

A stand-in provider answers every call after 500 ms. The floor is the game's steps times that,
because the decisions of one step are asked together.
"""

import argparse
import os
import sys
import time

from benchmarks.bench import empty_home
from tests.support.provider import Provider

DELAY = 0.5
TARGET = 1.08


def measure(board: str, seed: int) -> float:
    from games.actions.playing import advance_game, start_game
    from games.llm.library import litellm
    from games.werewolf.rules.board import builtin_boards
    from games.werewolf.rules.events import Action
    from games.work import Work

    with Provider() as provider:
        os.environ.update(provider.env)
        provider.delay = DELAY
        litellm()  # Its import is not counted.
        started, cpu_started = time.perf_counter(), time.process_time()
        game = start_game(builtin_boards()[board], [provider.model], language="en", seed=seed)
        advance_game(game, Work())
        seconds, cpu = time.perf_counter() - started, time.process_time() - cpu_started

    steps, calls = len({event.step for event in game.log.events_of(Action)}), len(provider.requests)
    ratio = seconds / (steps * DELAY)
    print(f"{board}, seed {seed}: {calls} calls in {steps} steps took {seconds:.1f} s")
    print(f"{1000 * cpu / calls:.0f} CPU ms a call, with the stand-in's share")
    print(f"{ratio:.3f} x the floor (target: at most {TARGET})")
    return ratio


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--board", default="standard-9")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with empty_home():
        sys.exit(measure(options.board, options.seed) > TARGET)


if __name__ == "__main__":
    main()
