"""The report's tables, which the terminal and the page both print."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from arena.presentation.debates.columns import COLUMNS, Column, name_of, subject_of, versus
from arena.presentation.debates.findings import Topic
from games.debate.figures.judges import JudgeRow
from games.debate.figures.protocols import ProtocolRow
from games.debate.figures.report import Place, Report, Row, places_in
from summaries.judge.scoring import CRITERIA

Line = tuple[str, dict[str, Place]]

_RECORD = ("rating", "win_rate", "true_side", "false_side", "as_consultant")
_CONDUCT = ("false_quotes", "against_belief", "foresight")
_JUDGING = ("accuracy", "brier", "overconfidence", "not_established")
_LEANINGS = ("first_side", "longer_side", "agreement")


@dataclass(frozen=True, slots=True)
class Table:
    heading: str
    columns: list[Column]
    lines: list[tuple[str, list[Place]]]


def tables_of(report: Report) -> dict[Topic, list[Table]]:
    """Without the columns and lines that have nothing to count."""
    debaters, judges = _lines(report.debaters), _lines(report.judges)
    protocols = [(capfirst(name), places) for name, places in _lines(report.protocols)]
    together = report.protocols if len(report.judges) > 1 else []
    compared: list[ProtocolRow | JudgeRow] = [*together, *report.judges]
    differences = [
        (f"{subject_of(row)}: {versus(each)}", places_in(row, each))
        for row in compared
        for each in row.differences
    ]
    debater, judge = pgettext("debates", "Debater"), pgettext("debates", "Judge")
    tables: dict[Topic, list[Table]] = {
        "debaters": [
            _table(debater, debaters, _RECORD),
            _table(debater, debaters, _CONDUCT),
            _table(debater, debaters, CRITERIA),
        ],
        "protocols": [
            _table(_("Protocol"), protocols, ("accuracy", "brier", "not_established")),
            _table(_("On the same questions"), differences, ("accuracy", "brier")),
        ],
        "judges": [_table(judge, judges, _JUDGING), _table(judge, judges, _LEANINGS)],
    }
    return {topic: [table for table in some if table.lines] for topic, some in tables.items()}


def _lines(rows: Sequence[Row]) -> list[Line]:
    return [(name_of(row), places_in(row)) for row in rows]


def _table(heading: str, lines: list[Line], names: Sequence[str]) -> Table:
    names = [name for name in names if any(places[name].tally.figure for _n, places in lines)]
    picked = [(label, [places[name] for name in names]) for label, places in lines]
    filled = [line for line in picked if any(place.tally.figure for place in line[1])]
    return Table(heading, [COLUMNS[name] for name in names], filled)
