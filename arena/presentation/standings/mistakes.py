"""The standings' mistake rates. A game may be read long after it is rated, so no fit holds them."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from arena.presentation.caching import cached_count
from arena.presentation.standings.columns import MISTAKES, in_order
from arena.presentation.standings.judged import marks_in, with_marks
from games.models.standings import Standing, Standings
from games.queries.rated import games_behind
from games.queries.standings import rows_of
from summaries.judge.means import Marks
from summaries.mistake_rates import ALL, MistakeRates, last_reading, mistake_rates


@dataclass(frozen=True, slots=True)
class Table:
    """Rows that have the mistake rate and the judges' marks among their figures."""

    rows: list[Standing]
    mistakes: MistakeRates
    marks: Marks


def table_of(standings: Standings | None, sort: str = "rating", *, reverse: bool = False) -> Table:
    mistakes = rates_in(standings) if standings else MistakeRates()
    marks = marks_in(standings) if standings else Marks()
    rows = [with_marks(with_rate(row, mistakes), marks) for row in rows_of(standings)]
    return Table(in_order(rows, sort, reverse=reverse), mistakes, marks)


def with_rate(row: Standing, mistakes: MistakeRates) -> Standing:
    rate = mistakes.rates.get(row.key, {}).get(ALL)
    figures = {**row.pooled.figures, MISTAKES: rate.figure if rate else None}
    row.pooled = replace(row.pooled, figures=figures)
    return row


def rates_in(standings: Standings) -> MistakeRates:
    """Counted again only when the games or their readings have changed."""
    return cached_count(
        "mistake-rates",
        f"{standings.pk}:{standings.digest}:{last_reading()}",
        lambda: mistake_rates(
            games_behind(standings), dict(standings.rows.values_list("key", "lookup"))
        ),
    )


def reader_notice(mistakes: MistakeRates) -> str:
    """Which games the rates are from. Empty if there are no rates."""
    if not mistakes.rates:
        return ""
    if mistakes.reader:
        text = ngettext(
            "Mistakes are counted only in the %(games)s game that %(reader)s read.",
            "Mistakes are counted only in the %(games)s games that %(reader)s read.",
            mistakes.games,
        )
        return text % {"reader": mistakes.reader, "games": mistakes.games}
    return _("No model read these games, so only the mistakes that code finds are counted.")
