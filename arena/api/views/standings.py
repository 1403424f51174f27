from dataclasses import fields
from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from rest_framework.request import Request

from arena.api.endpoint import Endpoint, found, json_response
from arena.api.parameters import (
    LeaderboardFilters,
    ModelFilters,
    Paging,
    read_cursor,
    whole_number,
)
from arena.api.resources import standings as resources
from arena.api.resources.matches import Match, MatchList
from arena.api.schema import operation
from arena.presentation.standings.documents import earlier_round
from arena.publishing.queries import match_cards
from arena.publishing.search import Cursor
from games.models.standings import Pool, Standing
from games.models.tournaments import Tournament
from games.queries.standings import ALL_EDITIONS, Filters, default_pool, find_standings, rows_of


class ModelListView(Endpoint):
    query = ModelFilters

    @operation("listModels", "List models", resources.ModelList)
    def get(self, request: Request) -> HttpResponse:
        """Everyone who has played a rated game, bots and people too, in the order of their ids."""
        rows = _overall_rows().filter(key__gt=read_cursor("model", self.parameters, str) or "")
        if pool := self.parameters.get("pool"):
            rows = rows.filter(standings__pool=pool)
        page, more = self.cut_page(rows, "model", lambda row: row.key)
        models = [resources.Model.in_pool(row) for row in page]
        return self.page_response(resources.ModelList(data=models, **more))


class ModelView(Endpoint):
    @operation("getModel", "Get a model", resources.Model)
    def get(self, request: Request, id: str) -> HttpResponse:
        row = found(_overall_rows().filter(key=id).first(), "model")
        return json_response(resources.Model.in_pool(row))


class LeaderboardView(Endpoint):
    query = LeaderboardFilters

    @operation("getLeaderboard", "Get the leaderboard", resources.Leaderboard)
    def get(self, request: Request) -> HttpResponse:
        """Unpublished games count too. If `updated_at` changes between pages, start again."""
        filters = leaderboard_filters(self.parameters)
        fit = find_standings(filters)
        start = read_cursor("rank", self.parameters, whole_number) or 0
        end = start + self.parameters["limit"]
        rows, more = self.cut_page(rows_of(fit)[start:], "rank", lambda row: end)
        overall = _overall_rows().filter(key__in=[row.key for row in rows])
        listed = set(overall.values_list("key", flat=True))
        earlier = earlier_round(fit) if fit else None
        board = resources.Leaderboard(
            data=[resources.Standing.of(row, row.key in listed) for row in rows],
            pool=str(filters.pool) or None,
            games=fit.games if fit else 0,
            unrated_games=fit.unrated_games if fit else 0,
            editions=fit.editions if fit else [],
            updated_at=fit.fitted_at if fit else None,
            games_url=fit and resources.games_url(fit),
            earlier_round=resources.EarlierRound(**earlier) if earlier else None,
            **more,
        )
        return self.page_response(board)


class TournamentListView(Endpoint):
    query = Paging

    @operation("listTournaments", "List tournaments", resources.TournamentList)
    def get(self, request: Request) -> HttpResponse:
        """Newest first."""
        rows = _tournaments()
        if (last := read_cursor("tournament", self.parameters, whole_number)) is not None:
            rows = rows.filter(pk__lt=last)
        page, more = self.cut_page(rows, "tournament", lambda row: row.pk)
        tournaments = [resources.Tournament.of(row) for row in page]
        return self.page_response(resources.TournamentList(data=tournaments, **more))


class TournamentView(Endpoint):
    @operation("getTournament", "Get a tournament", resources.Tournament)
    def get(self, request: Request, id: str) -> HttpResponse:
        return json_response(resources.Tournament.of(_tournament(id)))


class TournamentMatchListView(Endpoint):
    query = Paging

    @operation("listTournamentMatches", "List a tournament's matches", MatchList)
    def get(self, request: Request, id: str) -> HttpResponse:
        """Those that are published, newest first."""
        rows = match_cards().filter(pk__in=_tournament(id).fixtures.values("game"))
        if after := read_cursor("match", self.parameters, Cursor.parse):
            rows = rows.filter(after.older("pk"))
        page, more = self.cut_page(rows, "match", Cursor.at)
        return self.page_response(MatchList(data=Match.of_each(page), **more))


def leaderboard_filters(parameters: dict[str, Any], usual_pool: str | None = None) -> Filters:
    given = {field.name: parameters.get(field.name, "") for field in fields(Filters)}
    pool = "" if given["tournament"] else given["pool"] or usual_pool or default_pool()
    return Filters(**{**given, "pool": pool, "edition": given["edition"] or ALL_EDITIONS})


def _overall_rows() -> QuerySet[Standing]:
    rows = Standing.objects.filter(
        standings__pool__in=Pool.values,
        standings__board="",
        standings__language="",
        standings__edition="",
        standings__season=None,
    )
    return rows.select_related("standings").defer("profile_data").order_by("key")


def _tournaments() -> QuerySet[Tournament]:
    return Tournament.objects.filter(evolution=None).select_related("standings").order_by("-pk")


def _tournament(slug: str) -> Tournament:
    return found(_tournaments().filter(slug=slug).first(), "tournament")
