"""Two hundred debates at once on one worker, against their steps times the model's latency.

    python -m benchmarks.many_debates

Each has one judge and three rounds, and a stand-in provider answers every call after 20 seconds,
as a model that reasons may. The worker is the real one, on SQLite and the embedded broker, with
`--concurrency 200`. It has LiteLLM loaded already.
"""

import argparse
import os
import sys

from benchmarks.bench import empty_home, running, seconds_in_worker
from benchmarks.model_debate import start
from tests.support.debaters import court
from tests.support.provider import Provider

DEBATES, TARGET = 200, 1.5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--delay", type=float, default=20.0, help="seconds a call")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    with empty_home(), Provider() as provider:
        os.environ.update(provider.env)
        provider.respond = court()
        with running("worker", "--queues", "games", "--concurrency", DEBATES):
            seconds_in_worker(start(1, rounds=1, judges=1))
            provider.delay = options.delay
            provider.requests.clear()
            seconds = max(seconds_in_worker(start(DEBATES, options.rounds, judges=1)).values())
    calls, needed = len(provider.requests), DEBATES * (1 + 3 * options.rounds)
    ratio = seconds / ((1 + 2 * options.rounds) * options.delay)
    print(f"{DEBATES} debates took {seconds:.0f} s, and {calls} calls where {needed} are needed")
    print(f"at most {provider.most_in_flight} calls in flight")
    print(f"{ratio:.2f} x the floor of one debate (target: at most {TARGET})")
    sys.exit(ratio > TARGET or calls != needed)


if __name__ == "__main__":
    main()
