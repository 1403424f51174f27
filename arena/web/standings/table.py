from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any
from urllib.parse import urlencode

from django.urls import reverse

from arena.presentation.rounds.findings import move_mark, movement_notice
from arena.presentation.standings.columns import (
    BOARD_COLUMNS,
    LESS_IS_BETTER,
    WIDEST_INTERVAL,
    Cell,
    cell_of,
    is_vague,
    page_cell,
    rank_range,
)
from arena.presentation.standings.judged import judges_notice
from arena.presentation.standings.mistakes import reader_notice, table_of
from arena.presentation.standings.notices import edition_name, edition_notice, name_of
from games.models.standings import Standing, Standings
from games.queries.movement import Movement, movement_of
from games.queries.standings import ALL_EDITIONS, Filters, editions_under
from games.werewolf.scoring.grades import grade_of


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
    table = table_of(standings, name, reverse=worst_first)
    rows = table.rows
    direction = "ascending" if (name in LESS_IS_BETTER) != worst_first else "descending"
    # Imported games have no beliefs and bots no cost, and a column of dashes tells nothing.
    columns = [
        column
        for column in BOARD_COLUMNS
        if column in ("rating", name) or any(cell_of(row, column).value is not None for row in rows)
    ]
    advantages = standings.advantages if standings else {}
    movement = movement_of(standings) if standings else None
    return {
        "standings": standings,
        "advantages": {
            board: lead
            for board, lead in advantages.items()
            if lead["high"] - lead["low"] <= WIDEST_INTERVAL
        },
        "filters": filters,
        "table": table,
        "reader_notice": reader_notice(table.mistakes),
        "lines": lines_of(rows, filters, columns, movement),
        "movement": movement,
        "movement_notice": movement and movement_notice(movement),
        "judges_notice": judges_notice(table.marks),
        "sorted_by": name,
        "compare_url": address("compare", filters),
        "csv_url": address("leaderboard", filters, format="csv"),
        "json_url": address("leaderboard", filters, format="json"),
        "headings": [
            {
                "column": BOARD_COLUMNS[column],
                "sorted": direction if column == name else "",
                "sort": f"-{name}" if column == name and not worst_first else column,
            }
            for column in columns
        ],
    }


def lines_of(
    rows: Sequence[Standing],
    filters: Filters,
    columns: Sequence[str] = (),
    movement: Movement | None = None,
) -> list[dict[str, Any]]:
    ratings = [page_cell(row, "rating") for row in rows]
    ends = [end for rating in ratings for end in (rating.low, rating.high) if end is not None]
    start, width = min(ends, default=0), max(ends, default=0) - min(ends, default=0)

    def whisker(rating: Cell) -> Whisker | None:
        points = [p for p in (rating.low, rating.value, rating.high) if p is not None]
        if not points or not width:
            return None
        return Whisker(*(round(100 * (point - start) / width, 1) for point in points))

    return [
        {
            "row": row,
            "url": address("model", filters, row.key),
            "name": name_of(row),
            "rank": None if is_vague(row) else row.rank,
            "ranks": rank_range(row),
            "move": "" if is_vague(row) else move_mark(movement, row.key, row.rank),
            "rating": rating,
            "grade": grade_of(row.pooled),
            "whisker": whisker(rating),
            "cells": [page_cell(row, name) for name in columns],
        }
        for row, rating in zip(rows, ratings, strict=True)
    ]


def chosen_filters(filters: Filters) -> dict[str, str]:
    return {name: value for name, value in asdict(filters).items() if value}


def address(page: str, filters: Filters, *args: str, **query: str) -> str:
    """A page's address that keeps the filters."""
    given = chosen_filters(filters) | query
    return reverse(page, args=args) + (f"?{urlencode(given)}" if given else "")


def edition_context(standings: Standings | None, filters: Filters, *keys: str) -> dict[str, Any]:
    """For `standings/editions.html`. It offers only editions that list these entrants."""
    if standings is None or not (notice := edition_notice(standings)):
        return {}
    shown = standings.edition or ALL_EDITIONS
    offered = [*editions_under(filters, *keys), ALL_EDITIONS]
    return {
        "edition_notice": notice,
        "other_editions": [(each, edition_name(each)) for each in offered if each != shown],
    }
