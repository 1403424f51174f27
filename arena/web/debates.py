"""The report on debates, and the list of the debates behind one of its figures."""

from dataclasses import asdict
from typing import Any
from urllib.parse import urlencode

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from arena.presentation.debates import columns
from arena.presentation.debates.findings import answers_of
from arena.presentation.debates.loading import debate_report, listing_of, with_games
from arena.presentation.debates.tables import Table, tables_of
from arena.presentation.standings.notices import language_name, pool_notice
from arena.publishing.records import public_debates
from arena.web.menus import Menu
from games.core.records import printable
from games.debate.figures.protocols import ProtocolRow
from games.debate.figures.report import OF_ALL, Place, Report, curve_of
from games.models import Game
from games.models.standings import Pool
from games.queries.debates import DebateFilters, counted_debates, pools_with_debates

PAGE_SIZE, MENU_TOPICS = 50, 200


@require_safe
def report(request: HttpRequest) -> HttpResponse:
    pools = pools_with_debates()
    filters = _filters(request, pools)
    found = debate_report(filters)
    tables = tables_of(found)
    sections = [
        {
            "answer": answer,
            "findings": [
                (each, each.place and _cell(each.place, filters)) for each in answer.findings
            ],
            "tables": [_table(table, filters) for table in tables[answer.topic]],
        }
        for answer in answers_of(found)
    ]
    shown = [column for some in tables.values() for table in some for column in table.columns]
    context = {
        "report": found,
        "filters": filters,
        "pools": pools,
        "notice": pool_notice(filters.pool),
        "menus": _menus(request, filters),
        "sections": sections,
        "chart": _chart(found, filters),
        "glossary": dict.fromkeys(shown),
        "all_url": _address("debate-report-debates", filters),
        "json_url": _address("api:debate-report", filters),
    }
    return render(request, "debates/report.html", context)


@require_safe
@cache_control(private=True, no_cache=True)
def counted(request: HttpRequest) -> HttpResponse:
    filters = _filters(request, pools_with_debates())
    figure = request.GET.get("figure", OF_ALL)
    if (place := debate_report(filters).places.get(figure)) is None:
        raise Http404
    listing = listing_of(place, _visible(request))
    page = Paginator(listing.shown, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        "title": capfirst(columns.title_of(place)),
        "column": columns.COLUMNS[place.name],
        "place": place,
        "cell": _cell(place, filters),
        "hidden": listing.hidden,
        "hidden_amount": sum(share.amount for share in listing.hidden),
        "hidden_of": sum(share.of for share in listing.hidden),
        "page": page,
        "lines": with_games(list(page)),
        "report_url": _address("debate-report", filters),
        "json_url": _address("api:debate-report-debates", filters, figure=figure),
    }
    return render(request, "debates/counted.html", context)


def _visible(request: HttpRequest) -> QuerySet[Game]:
    return Game.objects.all() if request.user.is_staff else public_debates()


def _filters(request: HttpRequest, pools: list[Pool]) -> DebateFilters:
    pool, language, topic = (
        printable(request.GET.get(name, ""))[:200] for name in ("pool", "language", "topic")
    )
    if pool not in Pool.values:
        pool = (pools[0] if pools else Pool.MODELS).value
    return DebateFilters(pool, language, topic)


def _menus(request: HttpRequest, filters: DebateFilters) -> list[Menu]:
    debates = counted_debates(DebateFilters(filters.pool))
    languages = sorted(debates.values_list("language", flat=True).distinct())
    # The topic of an unpublished debate may be confidential.
    named = debates.filter(pk__in=_visible(request), setup__has_key="topic")
    topics = sorted(map(str, named.values_list("setup__topic", flat=True).distinct()[:MENU_TOPICS]))
    menus = [
        Menu.of(
            "language", _("Language"), filters.language, ((c, language_name(c)) for c in languages)
        ),
        Menu.of("topic", _("Topic"), filters.topic, zip(topics, topics, strict=True)),
    ]
    return [menu for menu in menus if menu.chosen or len(menu.choices) > 1]


def _address(route: str, filters: DebateFilters, **more: str) -> str:
    query = {name: value for name, value in asdict(filters).items() if value} | more
    return f"{reverse(route)}?{urlencode(query)}"


def _cell(place: Place, filters: DebateFilters) -> dict[str, str]:
    url = _address("debate-report-debates", filters, figure=place.id)
    return {
        "value": columns.value_of(place),
        "interval": columns.interval_of(place),
        "url": url if place.tally.figure else "",
    }


def _table(table: Table, filters: DebateFilters) -> dict[str, Any]:
    lines = [(name, [_cell(place, filters) for place in places]) for name, places in table.lines]
    return {"heading": table.heading, "columns": table.columns, "lines": lines}


def _chart(found: Report, filters: DebateFilters) -> dict[str, Any] | None:
    """Coordinates are percentages, so that the words keep their size."""
    rows = [row for row in found.protocols if row.curve]
    last = max((len(row.curve) - 1 for row in rows), default=0)
    if not last:
        return None

    def line(row: ProtocolRow) -> dict[str, Any]:
        places = curve_of(row)
        figures = [place.tally.figure for place in places if place.tally.figure]
        # A judge alone has no rounds, so its belief is the level to beat.
        points = [(0, figures[0]), (last, figures[0])] if len(figures) == 1 else enumerate(figures)
        marks = [(f"{100 * round / last:.2f}", figure) for round, figure in points]
        edge = [(x, f.high) for x, f in marks] + [(x, f.low) for x, f in reversed(marks)]
        return {
            "name": capfirst(columns.name_of(row)),
            "row": row,
            "points": " ".join(f"{x},{100 * (1 - f.value):.2f}" for x, f in marks),
            "band": " ".join(f"{x},{100 * (1 - y):.2f}" for x, y in edge),
            "cells": [_cell(place, filters) for place in places],
        }

    lines = [line(row) for row in rows]
    by_round = {
        "heading": _("Protocol"),
        "columns": [{"label": columns.round_name(round)} for round in range(last + 1)],
        "lines": [(each["name"], each["cells"]) for each in lines],
    }
    levels = [(100 - percent, percent) for percent in range(0, 101, 25)]
    return {"lines": lines, "rounds": range(last + 1), "levels": levels, "table": by_round}
