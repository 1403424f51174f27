"""What the table of standings shows."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any
from urllib.parse import urlencode

from django.urls import reverse

from arena.web.standings.columns import BOARD_COLUMNS, LESS_IS_BETTER, cell_of, in_order, rank_range
from games.models.standings import Standing, Standings
from games.queries.standings import Filters, rows_of
from games.scoring.grades import grade_of


@dataclass(frozen=True, slots=True)
class Whisker:
    """An interval and its value, as percentages of a scale that the rows share."""

    low: float
    value: float
    high: float


def table_context(standings: Standings | None, filters: Filters, sort: str) -> dict[str, Any]:
    """`sort` is a column's name, with a minus before it for worst first."""
    name, worst_first = sort.removeprefix("-"), sort.startswith("-")
    if name not in BOARD_COLUMNS:
        name, worst_first = "rating", False
    rows = in_order(rows_of(standings), name, reverse=worst_first)
    direction = "ascending" if (name in LESS_IS_BETTER) != worst_first else "descending"
    return {
        "standings": standings,
        "filters": filters,
        "rows": rows,
        "lines": lines_of(rows, filters),
        "compare_url": address("compare", filters),
        "csv_url": address("leaderboard", filters, format="csv"),
        "json_url": address("leaderboard", filters, format="json"),
        "headings": [
            {
                "column": column,
                "sorted": direction if column.name == name else "",
                "sort": f"-{name}" if column.name == name and not worst_first else column.name,
            }
            for column in BOARD_COLUMNS.values()
        ],
    }


def lines_of(rows: Sequence[Standing], filters: Filters) -> list[dict[str, Any]]:
    ends = [end for row in rows for end in (row.rating_low, row.rating_high) if end is not None]
    start, width = min(ends, default=0), max(ends, default=0) - min(ends, default=0)

    def whisker(row: Standing) -> Whisker | None:
        points = [p for p in (row.rating_low, row.rating, row.rating_high) if p is not None]
        if not points or not width:
            return None
        return Whisker(*(round(100 * (point - start) / width, 1) for point in points))

    return [
        {
            "row": row,
            "url": address("model", filters, row.key),
            "ranks": rank_range(row),
            "grade": grade_of(row.pooled),
            "whisker": whisker(row),
            "cells": [cell_of(row, name) for name in BOARD_COLUMNS],
        }
        for row in rows
    ]


def chosen_filters(filters: Filters) -> dict[str, str]:
    return {name: value for name, value in asdict(filters).items() if value}


def address(page: str, filters: Filters, *args: str, **query: str) -> str:
    """A page's address that keeps the filters."""
    given = chosen_filters(filters) | query
    return reverse(page, args=args) + (f"?{urlencode(given)}" if given else "")
