"""How many games a league saves by choosing its pairs, and whether stopping early misleads.

    python -m benchmarks.stopping [--runs 100] [--league NAME]

No game is played: each outcome is drawn from known strengths, by the rating's own model. Both
schedules look at the results as often, and stop by the same rule. A false order is one that was
established at any look, between equals or the wrong way round.
"""

import argparse
import random
from dataclasses import dataclass
from statistics import fmean, stdev

from games.ratings.bradley_terry import fit_ratings
from games.ratings.differences import Knowledge, allowing_for_stopping, established_ranks
from games.ratings.results import AVERAGE, Result, win_chance
from games.werewolf.rules.board import builtin_boards
from games.werewolf.tournaments.schedules import Lineup, opening_games, schedule
from games.werewolf.tournaments.stopping import (
    games_between_looks,
    is_settled,
    least_sure,
    result_of,
)

BOARD, ADVANTAGE, PRECISION = builtin_boards()["standard-9"], -80, 100
LEAGUES = {
    "uneven": (0, 250, 290, 550, 800),
    "ladder": (0, 150, 300, 450, 600),
    "runaway": (0, 200, 400, 600, 1600),
    "equals": (0, 0, 0, 0, 0),
}


@dataclass(frozen=True)
class Run:
    games: int
    # Of the league's intervals when it stopped, the share that hold the true strength.
    covered: float
    covered_unwidened: float
    # Whether, at every look, every margin held the true difference.
    margins_held: bool
    false_order: bool
    ranks: int
    false_ranks: int


def league(strengths: tuple[int, ...], seed: int, *, choosing: bool, precision: int) -> Run:
    truth = {f"m{at}": AVERAGE + each - fmean(strengths) for at, each in enumerate(strengths)}
    names, draw = list(truth), random.Random(seed)

    def play(lineup: Lineup) -> Result:
        game = result_of(BOARD, lineup, 0)
        lead = ADVANTAGE + sum(truth[name] * stake for name, stake in game.stakes.items())
        return Result(game.setting, game.first, game.second, draw.random() < win_chance(lead))

    # Every pair meets both ways in each turn of the even schedule.
    turn = schedule(BOARD, names, len(names) * (len(names) - 1), "camps", 0)
    results: list[Result] = []
    lineups = turn[: opening_games(len(names))]
    held, false_order = True, False
    while True:
        results += map(play, lineups)
        knowledge = Knowledge(names, results)
        pairs = knowledge.differences()
        for pair in pairs:
            true = truth[pair.ahead] - truth[pair.behind]
            held &= abs(pair.lead - true) <= pair.margin
            false_order |= true <= 0 and pair.established
        if is_settled(knowledge, precision):
            break
        more = games_between_looks(len(names), len(results))
        if choosing:
            lineups = least_sure(BOARD, knowledge, precision, more, "camps", len(results))
        else:
            lineups = [turn[(len(results) + at) % len(turn)] for at in range(more)]
    ranked, fit = established_ranks(names, pairs), fit_ratings(results)
    wrong = {n for p in pairs if truth[p.ahead] <= truth[p.behind] for n in (p.ahead, p.behind)}
    covered, plain = (
        fmean(rating.low <= truth[name] <= rating.high for name, rating in each.ratings.items())
        for each in (allowing_for_stopping(fit), fit)
    )
    return Run(
        len(results), covered, plain, held, false_order, len(ranked), len(wrong & set(ranked))
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=100)
    parser.add_argument("--league", choices=LEAGUES)
    options = parser.parse_args()
    for name in [options.league] if options.league else LEAGUES:
        for choosing in (False, True):
            runs = [
                league(LEAGUES[name], seed, choosing=choosing, precision=PRECISION)
                for seed in range(options.runs)
            ]
            games = [run.games for run in runs]
            print(
                f"{name}, {'chosen pairs' if choosing else 'even'}, {len(runs)} leagues: "
                f"{fmean(games):.0f} games (standard error {stdev(games) / len(runs) ** 0.5:.0f}); "
                f"intervals cover {fmean(run.covered for run in runs):.1%} "
                f"(unwidened {fmean(run.covered_unwidened for run in runs):.1%}); "
                f"all margins always held in {sum(run.margins_held for run in runs)}; "
                f"a false order in {sum(run.false_order for run in runs)}; "
                f"{sum(run.false_ranks for run in runs)} false of "
                f"{sum(run.ranks for run in runs)} established ranks",
                flush=True,
            )


if __name__ == "__main__":
    main()
