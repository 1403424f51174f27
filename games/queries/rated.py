"""The scored games that standings are fitted from, and the scopes that each game falls in."""

import hashlib
from collections import defaultdict
from dataclasses import dataclass
from datetime import date, datetime
from itertools import product
from typing import Any, NamedTuple

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Subquery, Sum
from django.db.models.lookups import LessThanOrEqual
from django.utils import timezone

from games.core.players import CONTESTANT_KINDS
from games.models import Contestant, Fixture, Game, ModelCall, Player, SeatScore
from games.models.standings import Pool, Season, Standings
from games.queries.entrants import IDENTITY, Entrant, entrant_of
from games.queries.scores import outdated_games
from games.queries.standings import games_in
from games.queries.tournaments import stopping_early
from games.ratings.editions import newest_first
from games.werewolf.scoring.columns import ROW_COLUMNS, SCORER_VERSION

# A game in which more than this share of all decisions were invalid replies is unrated.
MAX_INVALID_SHARE = 0.1
# Raise it when the fit, or what is stored of it, changes: all standings are then fitted again.
METHOD_VERSION = 3
# A result's outcome, by the game's winner. The village is the first side.
OUTCOMES = {"village": 1.0, "wolves": 0.0, "": 0.5}


class Scope(NamedTuple):
    """The fields that tell one Standings from another."""

    pool: str = ""
    board: str = ""
    language: str = ""
    season_id: int | None = None
    tournament_id: int | None = None
    edition: str = ""


@dataclass(frozen=True, slots=True)
class ScoredGame:
    id: str
    pool: str
    board: str
    language: str
    edition: str
    winner: str
    day: date
    ended_at: datetime
    rated: bool
    scored_at: float


@dataclass(frozen=True, slots=True)
class Selection:
    # In the order in which they ended.
    games: list[ScoredGame]
    digest: str
    # Whether its intervals must allow for stopping early.
    widened: bool = False


def selections() -> dict[Scope, Selection]:
    """Every scope that has a game."""
    seasons = {
        season: {tournament.pk for tournament in season.tournaments.all()}
        for season in Season.objects.prefetch_related("tournaments")
    }
    tournaments = defaultdict(list)
    listed = Fixture.objects.filter(tournament__evolution=None)
    for game_id, tournament_id in listed.values_list("game", "tournament").distinct():
        tournaments[game_id].append(tournament_id)
    found: dict[Scope, list[ScoredGame]] = defaultdict(list)
    for game in _scored_games():
        during = [
            season.pk
            for season, chosen in seasons.items()
            if season.spans(game.day) and (not chosen or chosen.intersection(tournaments[game.id]))
        ]
        for filters in product(["", game.board], ["", game.language], [None, *during]):
            found[Scope(game.pool, *filters)].append(game)
        for tournament_id in dict.fromkeys(tournaments[game.id]):
            found[Scope(tournament_id=tournament_id)].append(game)
    found |= _by_edition(found)
    played = Contestant.objects.filter(Exists(Player.objects.filter(contestant=OuterRef("pk"))))
    names = list(played.order_by("pk").values_list("name", flat=True))
    early = stopping_early()
    return {
        scope: Selection(games, _digest(games, [*names, "widened"]), widened=True)
        if scope.tournament_id in early
        else Selection(games, _digest(games, names))
        for scope, games in found.items()
    }


def stored_digests() -> dict[Scope, str]:
    stored = Standings.objects.values_list("digest", *Scope._fields)
    return {Scope(*fields): digest for digest, *fields in stored}


def standings_are_stale() -> bool:
    if outdated_games():
        return True
    return stored_digests() != {scope: chosen.digest for scope, chosen in selections().items()}


def _by_edition(scopes: dict[Scope, list[ScoredGame]]) -> dict[Scope, list[ScoredGame]]:
    """Only scopes that mix editions are split. A game without one counts under each."""
    return {
        scope._replace(edition=edition): [game for game in games if game.edition in ("", edition)]
        for scope, games in scopes.items()
        if scope.pool and len(editions := newest_first(game.edition for game in games)) > 1
        for edition in editions
    }


def _digest(games: list[ScoredGame], names: list[str]) -> str:
    inputs = METHOD_VERSION, names, [(game.id, game.scored_at) for game in games]
    return hashlib.sha256(repr(inputs).encode()).hexdigest()


def _trial_games() -> QuerySet[Game]:
    """A candidate gets a row only if it is promoted: most are not."""
    on_trial = Player.objects.filter(
        playbook__adopted=False, game__fixtures__tournament__evolution__isnull=False
    )
    return Game.objects.filter(pk__in=on_trial.values("game"))


def _scored_games() -> list[ScoredGame]:
    of_game = ("origin", "board", "language", "edition", "winner", "finished_at")
    rows = (
        SeatScore.objects.filter(score__scorer_version=SCORER_VERSION)
        .exclude(score__in=_trial_games().values("pk"))
        .exclude(score__game__origin=Game.Origin.SAMPLE)
        .exclude(score__game__held=True)
        .values(
            "score_id",
            **{name: F(f"score__game__{name}") for name in of_game},
            scored_at=F("score__scored_at"),
        )
        .annotate(
            all_decisions=Sum("decisions"),
            all_invalid=Sum("invalid_replies"),
            people=Count("pk", filter=Q(player__kind=Player.Kind.HUMAN)),
            models=Count("pk", filter=Q(player__kind__in=CONTESTANT_KINDS)),
        )
        .order_by("finished_at", "score_id")
    )
    zone = timezone.get_current_timezone()
    return [
        ScoredGame(
            id=row["score_id"],
            pool=_pool(row["origin"], row["people"], row["models"]).value,
            board=row["board"],
            language=row["language"].partition("-")[0],
            edition=row["edition"],
            winner=row["winner"],
            day=row["finished_at"].astimezone(zone).date(),
            ended_at=row["finished_at"],
            rated=row["all_invalid"] <= MAX_INVALID_SHARE * row["all_decisions"],
            scored_at=row["scored_at"].timestamp(),
        )
        for row in rows
    ]


def _pool(origin: str, people: int, models: int) -> Pool:
    if origin == Game.Origin.IMPORTED:
        return Pool.IMPORTS
    return Pool.PEOPLE if people else Pool.MODELS if models else Pool.BOTS


def games_behind(standings: Standings) -> QuerySet[Game]:
    """The games of these standings, rated or not."""
    scored = games_in(standings).filter(score__scorer_version__in=standings.scorer_versions)
    return in_pool(scored, standings.pool)


def in_pool(games: QuerySet[Game], pool: str) -> QuerySet[Game]:
    """Those that count in this pool, or in any. It asks the database what `_pool` decides."""
    people, models = (
        Q(Exists(Player.objects.filter(game=OuterRef("pk"), kind__in=kinds)))
        for kinds in ([Player.Kind.HUMAN], CONTESTANT_KINDS)
    )
    imported = Q(origin=Game.Origin.IMPORTED)
    pools: dict[str, Q] = {
        Pool.IMPORTS: imported,
        Pool.PEOPLE: ~imported & people,
        Pool.MODELS: ~imported & ~people & models,
        Pool.BOTS: ~imported & ~people & ~models,
    }
    games = games.filter(pools.get(pool, Q()), held=False).exclude(origin=Game.Origin.SAMPLE)
    return games.exclude(pk__in=_trial_games())


def is_rated() -> Q:
    """A condition on scored games: invalid replies did not spoil it."""
    seats = SeatScore.objects.filter(score=OuterRef("pk")).values("score")
    excess = Sum("invalid_replies") - MAX_INVALID_SHARE * Sum("decisions")
    return Q(LessThanOrEqual(Subquery(seats.annotate(excess=excess).values("excess")), 0))


def scored_tables() -> dict[str, list[tuple[Entrant, str]]]:
    """For each scored game, the entrant and the camp of each seat."""
    players = Player.objects.filter(score__isnull=False).order_by()
    entrants: dict[tuple[Any, ...], Entrant] = {}
    tables = defaultdict(list)
    for pk, game_id, camp, *fields in players.values_list("pk", "game_id", "camp", *IDENTITY):
        identity = tuple(fields)
        if identity not in entrants:
            player = Player.objects.select_related("game", "contestant", "playbook").get(pk=pk)
            entrants[identity] = entrant_of(player)
        tables[game_id].append((entrants[identity], camp))
    return tables


class PlayedSeat(NamedTuple):
    game: str
    role: str
    # None is unknown.
    cost: float | None
    # In the order of ROW_COLUMNS.
    cells: tuple[float | None, ...]


def seats_of(entrant: Entrant) -> list[PlayedSeat]:
    players = Player.objects.filter(**entrant.lookup)
    bills = {}
    if entrant.kind == Player.Kind.MODEL:
        calls = ModelCall.objects.filter(
            game__in=players.values("game"),
            contestant__in=players.values("contestant"),
            purpose="play",
            status=ModelCall.Status.ANSWERED,
        )
        totals = calls.values_list("game", "seat").annotate(
            paid=Sum("cost"), unpriced=Count("pk", filter=Q(cost=None))
        )
        bills = {(game, seat): None if gaps else float(paid) for game, seat, paid, gaps in totals}
    scores = SeatScore.objects.filter(player__in=players)
    return [
        # A seat that died before its first decision has no call, and cost nothing.
        PlayedSeat(row[0], row[2], bills.get(row[:2], 0.0) if bills else None, row[3:])
        for row in scores.values_list("score_id", "player__seat", "player__role", *ROW_COLUMNS)
    ]
