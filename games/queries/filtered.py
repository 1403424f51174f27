"""The finished Werewolf games that pass the leaderboard's filters, found without a fit."""

from collections.abc import Sequence

from django.db.models import QuerySet

from games.models import Game, Season, Tournament
from games.models.standings import Pool, Standings
from games.queries.rated import games_behind, is_rated
from games.queries.standings import ALL_EDITIONS, Filters, games_in
from games.werewolf.scoring.scorecard import SCORER_VERSION

# Games that wait to be scored again after an upgrade keep their pool.
_SCORERS = list(range(1, SCORER_VERSION + 1))


def filtered_games(filters: Filters) -> QuerySet[Game]:
    """Unlike on the leaderboard, an empty pool or edition means all."""
    scope = Standings(
        pool=filters.pool,
        board=filters.board,
        language=filters.language,
        edition="" if filters.edition == ALL_EDITIONS else filters.edition,
        season=Season.objects.get(slug=filters.season) if filters.season else None,
        scorer_versions=_SCORERS,
    )
    games = games_behind(scope) if filters.pool else games_in(scope)
    if filters.tournament:
        played = games_in(Standings(tournament=Tournament.objects.get(slug=filters.tournament)))
        games = games.filter(pk__in=played)
    return games.filter(kind=Game.Kind.WEREWOLF, status=Game.Status.FINISHED)


def pools_of(ids: Sequence[str]) -> dict[str, str]:
    """A game that counts on no leaderboard is left out."""
    return {
        game_id: pool
        for pool in Pool.values
        for game_id in games_behind(Standings(pool=pool, scorer_versions=_SCORERS))
        .filter(pk__in=ids)
        .values_list("pk", flat=True)
    }


def rated_among(ids: Sequence[str]) -> set[str]:
    """The scored games that invalid replies did not spoil."""
    return set(Game.objects.filter(is_rated(), pk__in=ids).values_list("pk", flat=True))
