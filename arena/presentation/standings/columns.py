"""The leaderboard's columns: their values in a row, and how rows are sorted by them."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

from django.utils.translation import gettext_lazy as _

from arena.presentation.score_columns import COLUMNS, NOTHING, Column
from games.models.calls import dollars
from games.models.standings import Standing
from games.ratings.intervals import Figure
from games.werewolf.scoring.columns import DIMENSIONS, METRICS
from summaries.models import DebateScore

MISTAKES = "mistakes_per_100"
RATES = ("village_win_rate", "wolf_win_rate", *METRICS)
_JUDGED = {
    "consistency": _("Judged from 1 to 5: how well its claims, reads and votes fit together."),
    "responsiveness": _("Judged from 1 to 5: how well it answers earlier speakers."),
    "critical_thinking": _("Judged from 1 to 5: how well it tests claims against the facts."),
    "persuasion": _("Judged from 1 to 5: how clear and convincing its case is."),
}
_KNOWN = COLUMNS | {
    **{
        name: Column(name, DebateScore.Criterion(name).label, explanation, "mark")
        for name, explanation in _JUDGED.items()
    },
    "rating": Column(
        "rating",
        _("Rating"),
        _("Its strength on the Elo scale, fitted to who won: 1500 is the average of its tables."),
        "rating",
    ),
    "games": Column("games", _("Games"), _("The rated games in which it had a seat."), "count"),
    MISTAKES: Column(
        MISTAKES,
        _("Mistakes per 100"),
        _("How many of 100 decisions go against what it had seen or said. Bluffs are left out."),
        "per_100",
    ),
    "cost": Column(
        "cost", _("Cost a game"), _("What its calls cost for one seat of one game, in US dollars.")
    ),
}
BOARD_COLUMNS = {
    name: _KNOWN[name]
    for name in ("rating", "games", MISTAKES, *RATES, *DIMENSIONS, *_JUDGED, "invalid_rate", "cost")
}
LESS_IS_BETTER = (MISTAKES, "invalid_rate", "cost", "slip_rate", "impossible_rate", "brier")
# In points. The ends of a wider interval are over 300 to 1 apart.
WIDEST_INTERVAL = 1000


@dataclass(frozen=True, slots=True)
class Cell:
    column: Column
    value: float | None
    text: str
    low: float | None = None
    high: float | None = None
    interval: str = ""


def cell_of(row: Standing, name: str) -> Cell:
    column = _KNOWN[name]
    if name == "games":
        return Cell(column, row.games, column.show(row.games))
    if name == "cost":
        return Cell(column, row.cost, cost_text(row.cost))
    if name != "rating":
        return figure_cell(column, row.pooled.figures.get(name))
    low, high = row.rating_low, row.rating_high
    if low is None or high is None:
        return Cell(column, None, NOTHING)
    return Cell(column, row.rating, column.show(row.rating), low, high, column.interval(low, high))


def cost_text(cost: float | None) -> str:
    return NOTHING if cost is None else dollars(Decimal(f"{cost:.6f}"))


def page_cell(row: Standing, name: str) -> Cell:
    """As `cell_of`, but a rating that says nothing yet is withheld."""
    if name == "rating" and is_vague(row):
        return Cell(_KNOWN[name], None, NOTHING, interval=str(_("too few games")))
    return cell_of(row, name)


def is_vague(row: Standing) -> bool:
    return row.provisional and (row.rating_high or 0) - (row.rating_low or 0) > WIDEST_INTERVAL


def figure_cell(column: Column, figure: Figure | None) -> Cell:
    if figure is None:
        return Cell(column, None, NOTHING)
    interval = column.interval(figure.low, figure.high)
    return Cell(column, figure.value, column.show(figure.value), figure.low, figure.high, interval)


def rank_range(row: Standing) -> str:
    return "" if row.best_rank == row.worst_rank else f"{row.best_rank}–{row.worst_rank}"


def in_order(rows: Iterable[Standing], name: str, *, reverse: bool = False) -> list[Standing]:
    """Best first, or worst first. Either way, rows without a value come last."""
    sign = 1 if (name in LESS_IS_BETTER) != reverse else -1

    def place(row: Standing) -> tuple[bool, float]:
        value = cell_of(row, name).value
        return value is None, sign * round(value or 0, 6)

    return sorted(rows, key=place)
