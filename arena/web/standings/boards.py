"""The leaderboard, and a tournament's page."""

from dataclasses import fields, replace

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from arena.presentation.rounds.findings import conclusions
from arena.presentation.spreadsheets import csv_download
from arena.presentation.standings.documents import standings_csv, standings_document
from arena.presentation.standings.notices import edition_name, language_name, pool_notice
from arena.publishing.names import board_name
from arena.publishing.queries import match_cards
from arena.web.menus import Menu
from arena.web.standings.table import address, edition_context, table_context
from games.core.records import printable
from games.models import Contestant
from games.models.standings import Pool, Season
from games.models.tournaments import Tournament
from games.queries.standings import (
    ALL_EDITIONS,
    Filters,
    boards_and_languages,
    default_pool,
    editions_under,
    find_standings,
    rated_pools,
)
from games.queries.tournaments import progress_of

MENU_TOURNAMENTS, RECENT_TOURNAMENTS, TOURNAMENT_MATCHES = 100, 6, 8


def filters_in(request: HttpRequest) -> Filters:
    given = {field.name: printable(request.GET.get(field.name, "")) for field in fields(Filters)}
    # The page has one menu for seasons and tournaments, which exclude each other.
    kind, _colon, slug = printable(request.GET.get("period", "")).partition(":")
    if kind in ("season", "tournament"):
        given[kind] = slug
    return Filters(**given)


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    filters, usual = filters_in(request), default_pool()
    pool = "" if filters.tournament else filters.pool or usual
    standings = find_standings(replace(filters, pool=pool))
    context = table_context(standings, filters, request.GET.get("sort", ""))
    match request.GET.get("format"):
        case "csv":
            return csv_download(standings_csv(context["table"]), "leaderboard")
        case "json":
            document = standings_document(standings, context["table"])
            return JsonResponse(document, json_dumps_params={"ensure_ascii": False})
    listed = Tournament.objects.filter(evolution=None)
    tournaments = list(listed.defer("spec_data", "board_data")[:MENU_TOURNAMENTS])
    offered = {Pool.MODELS, *rated_pools()}
    context |= {
        **edition_context(standings, filters),
        "notice": pool_notice(pool),
        "no_models_yet": pool == usual == Pool.BOTS,
        "filtered": replace(filters, pool="") != Filters(),
        "pools": [
            {
                "label": each.label,
                "url": address(
                    "leaderboard", replace(filters, pool=each, tournament="", edition="")
                ),
                "chosen": each == pool,
            }
            for each in Pool
            if each in offered
        ],
        "menus": _menus(filters, tournaments),
        "tournaments": tournaments[:RECENT_TOURNAMENTS],
        "learners": Contestant.objects.filter(playbooks__isnull=False).distinct(),
    }
    return render(request, "standings/leaderboard.html", context)


@require_safe
def tournament(request: HttpRequest, slug: str) -> HttpResponse:
    shown = get_object_or_404(Tournament, slug=printable(slug), evolution=None)
    filters = Filters(tournament=shown.slug)
    matches = match_cards().filter(game__fixtures__tournament=shown)
    standings = find_standings(filters)
    context = table_context(standings, filters, request.GET.get("sort", "")) | {
        **edition_context(standings, filters),
        "tournament": shown,
        "language": language_name(shown.spec.language),
        "progress": progress_of(shown),
        "last_round": (last_round := shown.rounds.last()),
        "conclusions": conclusions(last_round) if last_round else [],
        "matches": matches.order_by("-game__fixtures__drama", "pk")[:TOURNAMENT_MATCHES],
    }
    return render(request, "standings/tournament.html", context)


def _menus(filters: Filters, tournaments: list[Tournament]) -> list[Menu]:
    boards, languages = boards_and_languages()
    periods = {f"season:{season.slug}": season.name for season in Season.objects.all()}
    periods |= {f"tournament:{each.slug}": each.name for each in tournaments}
    period = filters.season and f"season:{filters.season}"
    period = f"tournament:{filters.tournament}" if filters.tournament else period
    menus = [
        Menu.of("board", _("Board"), filters.board, ((b, board_name(b)) for b in boards)),
        Menu.of(
            "language", _("Language"), filters.language, ((c, language_name(c)) for c in languages)
        ),
        Menu.of("period", _("Season or tournament"), period, periods.items()),
        _edition_menu(filters),
    ]
    return [menu for menu in menus if menu.choices]


def _edition_menu(filters: Filters) -> Menu:
    editions = editions_under(filters)
    offered = [*editions, ALL_EDITIONS] if editions or filters.edition else []
    choices = ((edition, edition_name(edition)) for edition in offered)
    menu = Menu.of("edition", _("Prompt edition"), filters.edition, choices)
    return replace(menu, unchosen=_("Newest"))
