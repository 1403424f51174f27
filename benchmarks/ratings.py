"""How long the standings of 10,000 games of 50 models take, and how true their intervals are.

    python -m benchmarks.ratings              # the time of a refit, from the database and back
    python -m benchmarks.ratings --accuracy   # recovery and coverage on simulated contestants

The games are simulated: two boards, two languages, a season, and both kinds of seating. The ratio
is of CPU time, all cores added up, so that other work on the machine does not count.
"""

import argparse
import os
import sys
import tempfile
import time
from collections.abc import Callable
from datetime import timedelta
from statistics import correlation, fmean

import django
from django.core.management import call_command

GAMES, MODELS = 10_000, 50
TARGET_SECONDS = 60
# Contestants, points between neighbours, games, and whether the tables are mixed.
SCENARIOS = [(4, 100, 40, False), (8, 60, 400, False), (8, 60, 400, True), (8, 60, 4000, True)]
RUNS = 200


def speed() -> bool:
    # Only now, since the settings must come before NumPy, as they do in a command.
    from django.test import Client

    from games.actions.rating import refit_standings
    from games.models.standings import Season, Standings
    from games.ratings.bradley_terry import fit_ratings
    from games.work import Work
    from tests.support.standings import START, evenly_spread, simulate, store_results

    strengths, results = evenly_spread(MODELS, 10), []
    for part in range(8):
        board, language = ("standard-9", "idiot-12")[part % 2], ("en", "zh")[part // 2 % 2]
        played = simulate(strengths, GAMES // 8, seed=part, mixed=part % 3 > 0, board=board)
        store_results(played, language=language, ended=START + timedelta(days=part))
        results += played
    Season.objects.create(name="Latest", slug="latest", first_day=START + timedelta(days=4))

    def timed(what: str, action: Callable[[], object]) -> float:
        started, cpu_started = time.perf_counter(), time.process_time()
        action()
        seconds, cpu = time.perf_counter() - started, time.process_time() - cpu_started
        print(f"{what}: {seconds:.2f} s ({cpu:.2f} s of CPU)")
        return cpu

    timed("ratings with intervals, in memory", lambda: fit_ratings(results))
    seconds = timed("every filter's standings, stored", lambda: refit_standings(Work()))
    timed("a refit with nothing new", lambda: refit_standings(Work()))
    client = Client(headers={"host": "localhost"})
    assert client.get("/leaderboard/").status_code == 200
    timed("the leaderboard's page", lambda: client.get("/leaderboard/"))
    print(
        f"{Standings.objects.count()} standings: CPU time is {seconds / TARGET_SECONDS:.2f} of "
        f"{TARGET_SECONDS} s (target: under 1)"
    )
    return seconds < TARGET_SECONDS


def accuracy() -> None:
    from games.ratings.bradley_terry import fit_ratings
    from tests.support.standings import evenly_spread, simulate

    for count, step, games, mixed in SCENARIOS:
        truth = evenly_spread(count, step)
        covered, ranged, ordered = [], [], []
        for seed in range(RUNS):
            ratings = fit_ratings(simulate(truth, games, seed=seed, mixed=mixed)).ratings
            found = [ratings[name] for name in truth]
            covered += [
                r.low <= true <= r.high for r, true in zip(found, truth.values(), strict=True)
            ]
            ranged += [r.best_rank <= rank <= r.worst_rank for rank, r in enumerate(found, 1)]
            ordered.append(correlation([r.rank for r in found], range(count)))
        print(
            f"{count} contestants {step} apart, {games} {'mixed' if mixed else 'camp'} games: "
            f"intervals cover {fmean(covered):.1%} (target: about 95%), rank ranges "
            f"{fmean(ranged):.1%}, rank correlation {fmean(ordered):.2f}"
        )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--accuracy", action="store_true")
    if parser.parse_args().accuracy:
        accuracy()
        return 0
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="arena.settings", WOLFCAST_HOME=home, DATABASE_URL=""
        )
        django.setup()
        call_command("migrate", verbosity=0)
        return 0 if speed() else 1


if __name__ == "__main__":
    sys.exit(main())
