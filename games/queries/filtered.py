"""The finished games and debates that pass the leaderboard's filters, found without a fit."""

from collections.abc import Sequence

from django.db.models import Q, QuerySet

from games.models import Game, Season, Tournament
from games.models.standings import Pool, Standings
from games.queries.rated import in_pool, is_rated
from games.queries.standings import ALL_EDITIONS, Filters, games_in

_DEBATE = Q(kind=Game.Kind.DEBATE)
# Games that wait to be scored again after an upgrade keep their pool. Debates need no scores.
_COUNTED = Q(score__isnull=False) | _DEBATE


def filtered_games(filters: Filters, kind: str = "") -> QuerySet[Game]:
    """Unlike on the leaderboard, an empty pool, edition or kind means all."""
    scope = Standings(
        board=filters.board,
        language=filters.language,
        edition="" if filters.edition == ALL_EDITIONS else filters.edition,
        season=Season.objects.get(slug=filters.season) if filters.season else None,
    )
    games = games_in(scope)
    if filters.pool:
        games = in_pool(games.filter(_COUNTED), filters.pool)
    if kind:
        games = games.filter(kind=kind)
    if filters.tournament:
        played = games_in(Standings(tournament=Tournament.objects.get(slug=filters.tournament)))
        games = games.filter(pk__in=played)
    return games.filter(status=Game.Status.FINISHED)


def pools_of(ids: Sequence[str]) -> dict[str, str]:
    """A game that counts on no leaderboard is left out."""
    games = Game.objects.filter(_COUNTED, pk__in=ids)
    return {
        game_id: pool
        for pool in Pool.values
        for game_id in in_pool(games, pool).values_list("pk", flat=True)
    }


def rated_among(ids: Sequence[str]) -> set[str]:
    """The scored games that invalid replies did not spoil, and the debates."""
    rated = Game.objects.filter(Q(is_rated()) | _DEBATE, pk__in=ids)
    return set(rated.values_list("pk", flat=True))
