"""One contestant's page, and two side by side."""

from dataclasses import replace
from typing import Any

from django.db.models import F, Max
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from arena.presentation.score_columns import COLUMNS
from arena.presentation.standings.columns import (
    BOARD_COLUMNS,
    LESS_IS_BETTER,
    RATES,
    Cell,
    cell_of,
    figure_cell,
    page_cell,
)
from arena.presentation.standings.judged import judges_notice, marks_in, with_marks
from arena.presentation.standings.mistakes import rates_in, reader_notice, with_rate
from arena.presentation.standings.notices import language_name, name_of, pool_notice
from arena.publishing.models import Match
from arena.publishing.queries import match_cards, published_matches
from arena.web.standings.boards import filters_in
from arena.web.standings.charts import elo_chart
from arena.web.standings.table import Whisker, address, chosen_filters, edition_context, lines_of
from games.core.records import printable
from games.models import Playbook
from games.models.standings import Standing, Standings
from games.queries.rated import games_behind, is_rated
from games.queries.standings import Filters, find_standings, games_in, home_pool
from games.ratings.results import win_chance
from games.werewolf.rules.roles import CAMPS
from games.werewolf.scoring.columns import DIMENSIONS

BEST_MATCHES = 4
_LOGIC = ("slip_rate", "impossible_rate", "brier", "read_edge")


@require_safe
def model(request: HttpRequest, key: str) -> HttpResponse:
    filters, standings = standings_with(request, key)
    row = _row(standings, key)
    if standings is None or row is None:
        raise Http404
    figures = row.pooled.figures
    [line] = lines_of([row], filters)
    context = _shared(standings, filters) | {
        **edition_context(standings, filters, key),
        "row": row,
        "mistakes": rates_in(standings),
        "line": line,
        "lines": [line],
        "seats": row.players().filter(game__in=games_behind(standings).filter(is_rated())),
        "tiles": [
            page_cell(row, name) for name in ("rating", "games", *RATES, "invalid_rate", "cost")
        ],
        "dimensions": [
            {
                "overall": cell_of(row, name),
                "chance": figure_cell(COLUMNS[name], figures[f"{name}_chance"]),
                "camps": {
                    camp: figure_cell(COLUMNS[name], row.profile.camps.get(camp, {}).get(name))
                    for camp in CAMPS
                },
            }
            for name in DIMENSIONS
        ],
        "talked_out": cell_of(row, "talked_out_rate"),
        "roles": [
            {
                "role": role,
                "seats": rate.of,
                "cell": figure_cell(COLUMNS["wolf_win_rate"], rate),
                "whisker": Whisker(100 * rate.low, 100 * rate.value, 100 * rate.high),
            }
            for role, rate in row.profile.role_win_rates.items()
            if rate
        ],
        "chart": elo_chart([row]),
        "has_playbooks": Playbook.objects.filter(contestant=row.lookup.get("contestant")).exists(),
        "matches": _best_matches(row, standings),
    }
    return render(request, "standings/model.html", context)


@require_safe
def compare(request: HttpRequest) -> HttpResponse:
    keys = [printable(request.GET.get(side, "")) for side in "ab"]
    if keys[0] == keys[1]:
        keys[1] = ""
    filters, standings = standings_with(request, *filter(None, keys))
    if standings is None:
        return render(
            request, "standings/compare.html", {"board_url": address("leaderboard", filters)}
        )
    context = _shared(standings, filters)
    # A side that is not chosen takes the best of the rest.
    spare = (key for key, _ in context["choices"] if key not in keys)
    keys = [key or next(spare, "") for key in keys]
    if not all(keys):
        return render(request, "standings/compare.html", context)
    one, other = (_row(standings, key) for key in keys)
    if one is None or other is None:
        raise Http404
    mistakes, marks = rates_in(standings), marks_in(standings)
    one, other = (with_marks(with_rate(row, mistakes), marks) for row in (one, other))
    context |= {
        "judges_notice": judges_notice(marks),
        "reader_notice": reader_notice(mistakes),
        **edition_context(standings, filters, *keys),
        "sides": lines_of([one, other], filters),
        "one": one,
        "other": other,
        "meetings": one.profile.meetings.get(other.key),
        "comparisons": [
            _compared(one, other, name)
            for name in (*BOARD_COLUMNS, *_LOGIC)
            if any(cell_of(row, name).value is not None for row in (one, other))
        ],
        "chart": elo_chart([one, other]),
    }
    first, second = (page_cell(row, "rating").value for row in (one, other))
    if first is not None and second is not None:
        context["chance"] = f"{win_chance(first - second):.0%}"
    return render(request, "standings/compare.html", context)


def standings_with(request: HttpRequest, *keys: str) -> tuple[Filters, Standings | None]:
    """The standings that the address asks for, in the pool where these entrants are listed."""
    filters = filters_in(request)
    if keys and not filters.pool and not filters.tournament:
        filters = replace(filters, pool=home_pool(keys[0]) or "")
    standings = find_standings(filters, *keys)
    if standings and standings.edition:
        # So that the page's links and forms stay in the edition that it shows.
        filters = replace(filters, edition=standings.edition)
    return filters, standings


def _row(standings: Standings | None, key: str) -> Standing | None:
    return standings.rows.filter(key=key).first() if standings else None


def _shared(standings: Standings, filters: Filters) -> dict[str, Any]:
    return {
        "standings": standings,
        "kept_filters": chosen_filters(filters),
        "notice": pool_notice(standings.pool),
        "board_url": address("leaderboard", filters),
        "language": language_name(standings.language),
        "choices": [
            (row.key, name_of(row)) for row in standings.rows.defer("pooled_data", "profile_data")
        ],
    }


def _compared(one: Standing, other: Standing, name: str) -> dict[str, Any]:
    first, second = page_cell(one, name), page_cell(other, name)
    ahead = _is_above(first, second), _is_above(second, first)
    return {
        "column": first.column,
        "sides": zip(
            (one, other),
            (first, second),
            ahead[::-1] if name in LESS_IS_BETTER else ahead,
            strict=True,
        ),
    }


def _is_above(one: Cell, other: Cell) -> bool:
    """Only where the intervals are apart: a smaller lead may be luck."""
    return one.low is not None and other.high is not None and one.low > other.high


def _best_matches(row: Standing, standings: Standings) -> list[Match]:
    """Its published wins first, and among equals those in which it read the table best."""
    public = published_matches().filter(game__in=games_in(standings)).order_by().values("pk")
    best = list(
        row.players()
        .filter(game__in=public, score__isnull=False)
        .values("game")
        .annotate(
            won=Max(F("score__village_wins") + F("score__wolf_wins")),
            insight=Max("score__first_order", default=0),
        )
        .order_by("-won", "-insight", "game_id")
        .values_list("game", flat=True)[:BEST_MATCHES]
    )
    return sorted(match_cards().filter(pk__in=best), key=lambda match: best.index(match.pk))
