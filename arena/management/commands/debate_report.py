from typing import Any

from django.core.management.base import CommandParser

from arena.management.base import WolfcastCommand
from arena.management.tables import text_table
from arena.presentation.debates.columns import interval_of, title_of, value_of, with_interval
from arena.presentation.debates.documents import CountedDebate, DebateFigure, DebateReport
from arena.presentation.debates.findings import answers_of
from arena.presentation.debates.loading import debate_report, with_games
from arena.presentation.debates.tables import Table, tables_of
from games.core.errors import WolfcastError
from games.core.records import printable
from games.debate.figures.report import Place, Report
from games.models.standings import Pool
from games.queries.debates import DebateFilters, pools_with_debates

_COUNTED = ("accuracy", "win_rate", "true_side", "false_side", "as_consultant", "false_quotes")


class Command(WolfcastCommand):
    help = (
        "Say who argues best, whether debate helps the judge find the truth, "
        "and how far the judge can be trusted."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--pool", choices=Pool.values, default=Pool.MODELS.value, help="default: models"
        )
        parser.add_argument("--language", metavar="CODE", default="", help="only in this language")
        parser.add_argument("--topic", default="", help="only the questions of this topic")
        parser.add_argument(
            "--figure", metavar="ID", help="list the debates behind a figure; --json has the ids"
        )
        self.add_json_argument(parser)

    def handle(
        self, *, pool: str, language: str, topic: str, figure: str | None, **options: Any
    ) -> None:
        filters = DebateFilters(pool, printable(language), printable(topic))
        report = debate_report(filters)
        if figure is None:
            text = _text(report, pool) if report.debates else _nothing(filters)
            self.report(DebateReport.of(report, filters).model_dump(mode="json"), text)
        elif place := report.places.get(figure):
            self._list(place)
        else:
            example = next(reversed(report.places))
            raise WolfcastError(f"this report has no figure {figure!r}: an id is like {example!r}")

    def _list(self, place: Place) -> None:
        debates = [CountedDebate.adding(*pair) for pair in with_games(sorted(place.tally.shares))]
        lines = [
            [each.id, each.protocol, each.question[:60], f"{each.amount:.3g} of {each.of:g}"]
            for each in debates
        ]
        table = text_table(["Debate", "Protocol", "Question", "Adds"], lines, words=3)
        figure = DebateFigure.at(place)
        self.report(
            {
                "figure": figure and figure.model_dump(),
                "debates": [each.model_dump() for each in debates],
            },
            f"{title_of(place)}: {with_interval(place)}\n\n{table}",
        )


def _nothing(filters: DebateFilters) -> str:
    if not (pools := pools_with_debates()):
        return "No debate has finished yet. `wolfcast debate` holds one."
    if filters.pool in pools:
        return "No debate passes these filters."
    return f"The pool {filters.pool} has no debate. Try `--pool {pools[0].value}`."


def _text(report: Report, pool: str) -> str:
    head = f"Pool: {pool}. Debates: {report.debates}. Questions: {report.questions}."
    if report.without_live_judge:
        head += f" Without a live judge, and so in no accuracy: {report.without_live_judge}."
    parts, tables = (
        [f"{head}\nEach range is a 95 % interval, and pp is percentage points."],
        tables_of(report),
    )
    for answer in answers_of(report):
        findings = (f"  {' '.join(finding.text.split())}" for finding in answer.findings)
        parts += ["\n".join([answer.question, *findings]), *map(_table, tables[answer.topic])]
    return "\n\n".join(parts)


def _table(table: Table) -> str:
    headings = [table.heading, *(str(column.label) for column in table.columns)]
    lines = []
    for name, places in table.lines:
        lines += [[name, *map(_cell, places)], ["", *map(interval_of, places)]]
    return text_table(headings, lines)


def _cell(place: Place) -> str:
    tally, counted = place.tally, place.name in _COUNTED and not place.difference
    count = f" ({tally.amount:.0f}/{tally.of})" if counted and tally.figure else ""
    return value_of(place) + count
