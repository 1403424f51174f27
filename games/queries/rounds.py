"""What a tournament's games show so far, and where its rounds end."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any

from django.db.models import Max, QuerySet, Sum

from games.models import Fixture, Game, Player, SeatScore, Tournament
from games.queries.entrants import IDENTITY, Entrant, entrant_of
from games.queries.rated import MAX_INVALID_SHARE, OUTCOMES
from games.queries.tournaments import stopping_early
from games.ratings.bradley_terry import fit_ratings
from games.ratings.differences import Knowledge, allowing_for_stopping
from games.ratings.editions import newest_first
from games.ratings.results import Result
from games.werewolf.tournaments.tables import KeptRow, KeptTable


@dataclass(frozen=True, slots=True)
class Position:
    table: KeptTable
    knowledge: Knowledge
    # A row's key, by the name that the schedule has for it.
    keys: dict[str, str]


def position_of(fixtures: QuerySet[Fixture]) -> Position:
    """The leaderboard's fit of these fixtures of one tournament, which must have been scored."""
    games = Game.objects.filter(pk__in=fixtures.values("game"))
    lineups = dict(fixtures.values_list("game", "lineup"))
    players = Player.objects.filter(game__in=games)
    entrants: dict[tuple[Any, ...], Entrant] = {}
    keys: dict[str, str] = {}
    sides: dict[tuple[str, str], list[str]] = defaultdict(list)
    for pk, game, seat, camp, *who in players.values_list("pk", "game", "seat", "camp", *IDENTITY):
        if tuple(who) not in entrants:
            entrants[tuple(who)] = entrant_of(players.get(pk=pk))
        key = keys[lineups[game][seat - 1]] = entrants[tuple(who)].key
        sides[game, camp].append(key)
    scored = (
        SeatScore.objects.filter(score__game__in=games)
        .values_list("score_id", "score__game__board", "score__game__winner")
        .annotate(invalid=Sum("invalid_replies"), made=Sum("decisions"))
    )
    results = [
        Result(board, tuple(sides[pk, "village"]), tuple(sides[pk, "wolves"]), OUTCOMES[winner])
        for pk, board, winner, invalid, made in scored
        if invalid <= MAX_INVALID_SHARE * made
    ]
    fit, by_key = fit_ratings(results), {entrant.key: entrant for entrant in entrants.values()}
    if widened := fixtures.filter(tournament__in=stopping_early()).exists():
        fit = allowing_for_stopping(fit)
    knowledge = Knowledge(by_key, results)
    played = Counter(key for result in results for key in {*result.first, *result.second})
    rows = [
        KeptRow(
            key=entrant.key,
            name=entrant.name,
            kind=entrant.kind,
            lookup=entrant.lookup,
            games=played[entrant.key],
            rating=fit.ratings.get(entrant.key),
        )
        for entrant in map(by_key.__getitem__, dict.fromkeys([*fit.ratings, *sorted(by_key)]))
    ]
    table = KeptTable(
        games=len(results),
        unrated_games=len(scored) - len(results),
        editions=tuple(newest_first(games.order_by().values_list("edition", flat=True).distinct())),
        rows=tuple(rows),
        differences=tuple(knowledge.differences()),
        widened=widened,
    )
    return Position(table, knowledge, keys)


def kept_up_to(tournament: Tournament) -> int:
    """The number of the last fixture that is in a round."""
    return int(tournament.rounds.aggregate(last=Max("last_fixture", default=0))["last"])


def end_of_round(tournament: Tournament) -> int:
    """The number of the fixture with which the present round ends at the latest."""
    spec = tournament.spec
    return min(spec.games, kept_up_to(tournament) + (spec.round_games or spec.games))
