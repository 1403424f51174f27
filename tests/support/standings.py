"""Simulated contestants of known strength, and their results as scored games without logs."""

import random
from datetime import UTC, datetime, timedelta
from statistics import fmean

from games.ratings.results import Result, win_chance
from games.werewolf.rules.board import builtin_boards
from games.werewolf.rules.roles import camp_of
from games.werewolf.scoring.columns import SCORER_VERSION

START = datetime(2026, 1, 1, 12, tzinfo=UTC)


def evenly_spread(count, step):
    """Ratings round 1500, the first being the best."""
    return {f"m{at:02}": 1500 + step * ((count - 1) / 2 - at) for at in range(count)}


def simulate(strengths, games, *, seed, mixed=False, advantage=-80, board="standard-9"):
    draw, names = random.Random(seed), sorted(strengths)
    camps = [camp_of(role) for role in builtin_boards()[board].deal(0)]
    sizes = camps.count("village"), camps.count("wolves")
    results = []
    for _ in range(games):
        if mixed:
            village, wolves = (tuple(draw.choices(names, k=size)) for size in sizes)
        else:
            village, wolves = (
                (n,) * size for n, size in zip(draw.sample(names, 2), sizes, strict=True)
            )
        lead = fmean(map(strengths.get, village)) - fmean(map(strengths.get, wolves))
        won = draw.random() < win_chance(lead + advantage)
        results.append(Result(board, village, wolves, float(won)))
    return results


def beats(winner, loser, times=1, board="standard-9"):
    """Wins that alternate between the camps."""
    camps = [camp_of(role) for role in builtin_boards()[board].deal(0)]
    village, wolves = camps.count("village"), camps.count("wolves")
    return [
        Result(board, (loser,) * village, (winner,) * wolves, 0.0)
        if at % 2
        else Result(board, (winner,) * village, (loser,) * wolves, 1.0)
        for at in range(times)
    ]


def store_results(
    results, *, language="en", origin="played", ended=START, edition="", **seat_score
):
    """A name is a bot's, or a person's if it starts with @, or else a contestant's.

    Every seat gets the same scores, which `seat_score` can set.
    """
    from games.models import Contestant, Game, Player
    from games.models.scores import Score, SeatScore

    def who(name):
        if name.startswith("@"):
            return {"kind": "human", "name": name[1:]}
        if name.partition("/")[0] == "bot":
            return {"kind": "bot", "name": name, "model": name}
        if origin == "imported":
            return {"kind": "model", "name": name, "model": name}
        contestant, _ = Contestant.objects.get_or_create(
            name=name, defaults={"model": f"openai/{name}"}
        )
        return {"kind": "model", "name": name, "model": contestant.model, "contestant": contestant}

    fields = {name: who(name) for name in {n for r in results for n in (*r.first, *r.second)}}
    games = Game.objects.bulk_create(
        Game(
            status="finished",
            origin=origin,
            setup={},
            language=language,
            board=result.setting,
            edition=edition,
            winner={1: "village", 0: "wolves", 0.5: ""}[result.outcome],
            finished_at=ended + timedelta(seconds=at),
        )
        for at, result in enumerate(results)
    )
    Score.objects.bulk_create(
        Score(game=game, scorer_version=SCORER_VERSION, document={}) for game in games
    )
    players = []
    for game, result in zip(games, results, strict=True):
        names = {"village": iter(result.first), "wolves": iter(result.second)}
        for seat, role in enumerate(builtin_boards()[result.setting].deal(0), 1):
            camp = camp_of(role)
            players.append(
                Player(game=game, seat=seat, role=role, camp=camp, **fields[next(names[camp])])
            )
    Player.objects.bulk_create(players, batch_size=2000)

    def scores(player):
        side = "village" if player.camp == "village" else "wolf"
        won = {f"{side}_seats": 1, f"{side}_wins": int(player.game.winner == player.camp)}
        usual = {"decisions": 10, "snapshots": 10, "first_order": 5, "first_order_chance": 3}
        return SeatScore(player=player, score_id=player.game_id, **usual | won | seat_score)

    SeatScore.objects.bulk_create(map(scores, players), batch_size=2000)
    return games
