"""Standings as JSON and as CSV, the same from the command and from the page."""

from dataclasses import asdict
from typing import Any

from arena.presentation.spreadsheets import csv_text
from arena.presentation.standings.columns import MISTAKES, RATES
from arena.presentation.standings.mistakes import Table, table_of
from games.models.standings import Standing, Standings
from games.queries.movement import movement_of
from games.werewolf.scoring.columns import DIMENSIONS
from games.werewolf.scoring.grades import grade_of
from summaries.judge.scoring import CRITERIA

_FIELDS = (
    *("rank", "best_rank", "worst_rank", "name", "model", "kind"),
    *("rating", "rating_low", "rating_high", "elo", "provisional"),
    *("games", "unrated_games", "cost"),
)
_CSV_FIGURES = (*RATES, *DIMENSIONS, "invalid_rate")


def standings_document(standings: Standings | None, table: Table | None = None) -> dict[str, Any]:
    if standings is None:
        return {"games": 0, "unrated_games": 0, "rows": []}
    table = table or table_of(standings)
    return {
        "pool": standings.pool or None,
        "board": standings.board or None,
        "language": standings.language or None,
        "edition": standings.edition or None,
        "season": standings.season.slug if standings.season else None,
        "tournament": standings.tournament.slug if standings.tournament else None,
        "games": standings.games,
        "unrated_games": standings.unrated_games,
        "scorer_versions": standings.scorer_versions,
        "editions": standings.editions,
        "fitted_at": standings.fitted_at.isoformat(),
        "village_advantage": standings.advantages,
        "mistake_reader": table.mistakes.reader or None,
        "mistake_games": table.mistakes.games,
        "earlier_round": earlier_round(standings),
        "judges": table.marks.judges,
        "judged_games": table.marks.games,
        "rows": [_row(row) for row in table.rows],
    }


def standings_csv(table: Table) -> str:
    ends = {"": "value", "_low": "low", "_high": "high"}
    header = [*_FIELDS, *(name + suffix for name in _CSV_FIGURES for suffix in ends), "editions"]
    # Later columns go last, for those who read by position.
    header += [*(MISTAKES + suffix for suffix in ends), "mistake_reader"]
    header += [*(name + suffix for name in CRITERIA for suffix in ends), "judges"]
    header += ["earlier_rank", "earlier_tournament", "earlier_round"]
    earlier = earlier_round(table.rows[0].standings) if table.rows else None

    def cells(row: Standing) -> list[object]:
        figures = [row.pooled.figures[name] for name in _CSV_FIGURES]
        values = [getattr(row, field) for field in _FIELDS]
        values += [figure and getattr(figure, end) for figure in figures for end in ends.values()]
        values.append(" ".join(row.editions))
        rate = row.pooled.figures[MISTAKES]
        values += [*(rate and getattr(rate, end) for end in ends.values()), table.mistakes.reader]
        marks = [row.pooled.figures[name] for name in CRITERIA]
        values += [mark and getattr(mark, end) for mark in marks for end in ends.values()]
        values.append("; ".join(table.marks.judges))
        if earlier:
            values += [earlier["ranks"].get(row.key), earlier["tournament"], earlier["number"]]
        else:
            values += [None] * 3
        return [round(value, 6) if isinstance(value, float) else value for value in values]

    return csv_text(header, map(cells, table.rows))


def earlier_round(standings: Standings) -> dict[str, Any] | None:
    if (movement := movement_of(standings)) is None:
        return None
    since = movement.since
    return {"tournament": since.tournament.slug, "number": since.number, "ranks": movement.ranks}


def _row(row: Standing) -> dict[str, Any]:
    return {
        "key": row.key,
        **{field: getattr(row, field) for field in _FIELDS},
        "editions": row.editions,
        "grade": grade_of(row.pooled),
        **{name: figure and asdict(figure) for name, figure in row.pooled.figures.items()},
    }
