"""Read the stored standings. Nothing here grows with the number of games."""

from dataclasses import dataclass

from django.db.models import QuerySet

from games.models import Fixture, Game, Tournament
from games.models.standings import Pool, Standing, Standings
from games.ratings.editions import newest_first

ALL_EDITIONS = "all"


@dataclass(frozen=True, slots=True)
class Filters:
    """Empty means all, except that pool and edition then take their defaults."""

    pool: str = ""
    board: str = ""
    language: str = ""
    edition: str = ""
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


def find_standings(filters: Filters, *keys: str) -> Standings | None:
    """None if no scored game passes the filters. The default edition must list these entrants."""
    fits = {fit.edition: fit for fit in _fits(filters)}
    whole = fits.get("")
    if whole is None or filters.edition == ALL_EDITIONS:
        return whole
    if filters.edition:
        return whole if whole.editions == [filters.edition] else fits.get(filters.edition)
    for fit in (fits[edition] for edition in whole.editions if edition in fits):
        if fit.games and all(fit.rows.filter(key=key).exists() for key in keys):
            return fit
    return whole


def editions_under(filters: Filters, *keys: str) -> list[str]:
    """The editions that have their own standings, with these entrants in them."""
    fits = _fits(filters)
    for key in keys:
        fits = fits.filter(rows__key=key)
    return newest_first(fits.values_list("edition", flat=True))


def _fits(filters: Filters) -> QuerySet[Standings]:
    """The standings of all editions together, and those of each if there are several."""
    stored = Standings.objects.select_related("season", "tournament")
    if not filters.tournament:
        pool = filters.pool or default_pool()
        stored = stored.filter(pool=pool, board=filters.board, language=filters.language)
        return stored.filter(season__slug=filters.season or None)
    tournament = Tournament.objects.filter(slug=filters.tournament).first()
    # All of a tournament's games have one board and one language.
    if (
        tournament
        and filters.board in ("", tournament.board.name)
        and filters.language in ("", tournament.spec.language)
    ):
        return stored.filter(tournament=tournament)
    return stored.none()


def rows_of(standings: Standings | None) -> QuerySet[Standing]:
    """Best first, without what only a contestant's own page shows."""
    return standings.rows.defer("profile_data") if standings else Standing.objects.none()


def home_pool(key: str) -> str | None:
    rows = Standing.objects.filter(key=key, standings__in=Standings.objects.exclude(pool=""))
    return rows.values_list("standings__pool", flat=True).order_by().first()


def boards_and_languages() -> tuple[list[str], list[str]]:
    pairs = set(Standings.objects.filter(season=None).values_list("board", "language"))
    return sorted({board for board, _ in pairs if board}), sorted(
        {code for _, code in pairs if code}
    )


def games_in(standings: Standings) -> QuerySet[Game]:
    """The games that pass its filters, of whichever pool."""
    if standings.tournament:
        return Game.objects.filter(fixtures__tournament=standings.tournament)
    games = Game.objects.filter(language__startswith=standings.language)
    if standings.edition:
        games = games.filter(edition__in=["", standings.edition])
    if standings.board:
        games = games.filter(board=standings.board)
    if season := standings.season:
        if season.tournaments.exists():
            played = Fixture.objects.filter(tournament__seasons=season)
            games = games.filter(pk__in=played.values("game"))
        if season.first_day:
            games = games.filter(finished_at__date__gte=season.first_day)
        if season.last_day:
            games = games.filter(finished_at__date__lte=season.last_day)
    return games


def filters_of(standings: Standings) -> Filters:
    """The filters that find these standings again, whatever the defaults are by then."""
    if standings.tournament:
        return Filters(tournament=standings.tournament.slug)
    return Filters(
        pool=standings.pool,
        board=standings.board,
        language=standings.language,
        edition=standings.edition or (ALL_EDITIONS if len(standings.editions) > 1 else ""),
        season=standings.season.slug if standings.season else "",
    )
