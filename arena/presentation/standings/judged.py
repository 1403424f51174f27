"""The judges' marks in the standings. A game is judged after it is rated, so no fit holds them."""

from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from arena.presentation.caching import cached_count
from games.models.standings import Standing, Standings
from games.queries.rated import games_behind, is_rated
from summaries.judge.means import Marks, last_judging, mean_marks
from summaries.judge.scoring import CRITERIA


def marks_in(standings: Standings) -> Marks:
    return cached_count(
        "judges-marks",
        f"{standings.pk}:{standings.digest}:{last_judging()}",
        lambda: mean_marks(
            games_behind(standings).filter(is_rated()),
            dict(standings.rows.values_list("key", "lookup")),
        ),
    )


def with_marks(row: Standing, marks: Marks) -> Standing:
    own = marks.means.get(row.key, {})
    figures = {**row.pooled.figures, **{str(name): own.get(name) for name in CRITERIA}}
    row.pooled = replace(row.pooled, figures=figures)
    return row


def judges_notice(marks: Marks) -> str:
    """Whose opinions the marks are. Empty if there are none."""
    if not marks.means:
        return ""
    names = (
        f"{name} {_('(which also played)')}" if name in marks.interested else name
        for name in marks.judges
    )
    text = ngettext(
        "The judges' marks are models' opinions of %(games)s game, given by %(judges)s.",
        "The judges' marks are models' opinions of %(games)s games, given by %(judges)s.",
        marks.games,
    )
    return text % {"games": marks.games, "judges": ", ".join(names)}
