"""Read the stored standings. Nothing here grows with the number of games."""

from dataclasses import dataclass

from django.db.models import QuerySet

from games.models import Game
from games.models.standings import Pool, Standing, Standings


@dataclass(frozen=True, slots=True)
class Filters:
    """Empty means all, and for the pool the first that has a rated game."""

    pool: str = ""
    board: str = ""
    language: str = ""
    # Slugs.
    season: str = ""
    tournament: str = ""


def rated_pools() -> list[Pool]:
    whole = Standings.objects.filter(board="", language="", season=None, games__gt=0)
    found = set(whole.values_list("pool", flat=True))
    return [pool for pool in Pool if pool in found]


def default_pool() -> Pool:
    """The models, or the bots for as long as no model has played a rated game."""
    rated = rated_pools()
    return Pool.BOTS if Pool.BOTS in rated and Pool.MODELS not in rated else Pool.MODELS


def find_standings(filters: Filters) -> Standings | None:
    """None if no scored game passes the filters."""
    stored = Standings.objects.select_related("season", "tournament")
    if filters.tournament:
        found = stored.filter(tournament__slug=filters.tournament).first()
        if found is None or found.tournament is None:
            return None
        # All of a tournament's games have one board and one language.
        board, language = found.tournament.board.name, found.tournament.spec.language
        return (
            found if filters.board in ("", board) and filters.language in ("", language) else None
        )
    pool = filters.pool or default_pool()
    stored = stored.filter(pool=pool, board=filters.board, language=filters.language)
    return stored.filter(season__slug=filters.season or None).first()


def rows_of(standings: Standings | None) -> QuerySet[Standing]:
    """Best first, without what only a contestant's own page shows."""
    return standings.rows.defer("profile_data") if standings else Standing.objects.none()


def home_pool(key: str) -> str | None:
    """The pool in which this entrant is listed."""
    rows = Standing.objects.filter(key=key, standings__in=Standings.objects.exclude(pool=""))
    return rows.values_list("standings__pool", flat=True).order_by().first()


def boards_and_languages() -> tuple[list[str], list[str]]:
    """Those that a filter can choose."""
    pairs = set(Standings.objects.filter(season=None).values_list("board", "language"))
    return sorted({board for board, _ in pairs if board}), sorted(
        {code for _, code in pairs if code}
    )


def games_in(standings: Standings) -> QuerySet[Game]:
    """The games that pass its filters, of whichever pool."""
    if standings.tournament:
        return Game.objects.filter(fixtures__tournament=standings.tournament)
    games = Game.objects.filter(language__startswith=standings.language)
    if standings.board:
        games = games.filter(board=standings.board)
    if season := standings.season:
        games = games.filter(finished_at__date__gte=season.first_day)
        if season.last_day:
            games = games.filter(finished_at__date__lte=season.last_day)
    return games
