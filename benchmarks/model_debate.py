"""What Wolfcast adds to the time that a debate spends waiting for models.

    python -m benchmarks.model_debate

Two debaters and two judges take three rounds, and a stand-in provider answers every call after a
second. The floor is the debate's seven steps times that: the calls of a step are made together.
"""

import argparse
import os
import sys
import time
from typing import TYPE_CHECKING

from benchmarks.bench import empty_home
from tests.support.debaters import court
from tests.support.provider import Provider

if TYPE_CHECKING:
    from games.models import Game

TARGET = 1.15


def start(count: int, rounds: int, judges: int) -> list["Game"]:
    """So many debates on the work items."""
    from games.actions.debating import models_named, plan_debates, start_debates
    from summaries.audit.questions import work_questions

    debates = plan_debates(
        work_questions(count, seed=1, language="en"),
        models_named(["openai/one", "openai/other"]),
        models_named(f"openai/judge-{number}" for number in range(judges)),
        protocols=["debate"],
        rounds=rounds,
        language="en",
    )
    return start_debates(debates[:count])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--delay", type=float, default=1.0, help="seconds a call")
    delay = parser.parse_args().delay
    with empty_home(), Provider() as provider:
        from games.actions.playing import advance_game
        from games.work import Work

        os.environ.update(provider.env)
        provider.respond = court()
        advance_game(start(1, rounds=1, judges=1)[0], Work())  # Loading LiteLLM is not counted.
        provider.delay = delay
        provider.requests.clear()
        started, cpu_started = time.perf_counter(), time.process_time()
        (game,) = start(1, rounds=3, judges=2)
        advance_game(game, Work())
        seconds, cpu = time.perf_counter() - started, time.process_time() - cpu_started
        steps, calls = game.answers.values("step").distinct().order_by().count(), game.calls.count()
    ratio = seconds / (steps * delay)
    print(f"{calls} calls in {steps} steps took {seconds:.1f} s")
    print(f"{1000 * cpu / calls:.0f} CPU ms a call, with the stand-in's share")
    print(f"{ratio:.3f} x the floor (target: at most {TARGET})")
    sys.exit(ratio > TARGET)


if __name__ == "__main__":
    main()
