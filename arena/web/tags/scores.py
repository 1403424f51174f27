"""Scores as pictures, for any page that links css/scores.css."""

from collections.abc import Collection, Mapping, Sequence
from html import escape
from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from arena.presentation.score_columns import COLUMNS, GRADES
from arena.publishing.models import Match
from arena.web.scores import charts
from games.models import Game
from games.models.standings import Standing
from games.queries.scores import scores_of
from games.ratings.intervals import Figure
from games.werewolf.scoring.columns import DIMENSIONS, METRICS, RATES
from games.werewolf.scoring.grades import Grade, grade_of
from games.werewolf.scoring.pooling import Pooled
from summaries.names import seat_labels

register = template.Library()

_LOGIC_RATES = (
    "slip_rate",
    "proof_rate",
    "impossible_rate",
    "certainty_rate",
    "certainty_accuracy",
)


@register.inclusion_tag("scores/match_scores.html")
def match_scores(game: Game, *, teaser: bool = True, pages: str = "match") -> dict[str, Any]:
    """Every seat's figures. It shows the roles. The teaser leads to the minds of `pages`."""
    seats = scores_of(game)["seats"]
    labels = seat_labels(game.log)
    scored = [name for name in DIMENSIONS if any(s["tom"][name] is not None for s in seats)]
    chance_label = _("Chance")
    rows = [
        {
            **seat,
            "label": labels[seat["seat"]],
            "cells": _cells(seat, scored, chance_label),
        }
        for seat in seats
    ]
    return {
        "game": game,
        "seats": rows,
        "columns": [COLUMNS[name] for name in (*scored, *METRICS)],
        "has_beliefs": bool(scored),
        "teaser": teaser,
        # An editor's preview has no public pages to link to.
        "pages": pages,
        "grades": [seat["logic"]["grade"] for seat in seats if seat["logic"]],
        "public": pages == "record" or game.match.status == Match.Status.PUBLISHED,
    }


def _cells(seat: dict[str, Any], scored: list[str], chance_label: str) -> SafeString:
    """A seat's figures. A template took a quarter of the match page's time over them."""
    cells = []
    for name in scored:
        value, chance = seat["tom"][name], seat["chances"][name]
        cells.append(escape(COLUMNS[name].show(value)))
        if value is not None:
            cells[-1] += (
                f' <span class="meter{" ahead" if value > chance else ""}"'
                f' style="--value: {value:.2f}; --chance: {chance:.2f}"'
                f' title="{escape(chance_label)}: {chance:.1f}"></span>'
            )
    for name in METRICS:
        metric = seat["metrics"][name]
        hits, of = (f"{metric['hits']:g}", f"/{metric['of']:g}") if metric else ("", "–")
        cells.append(f'{hits}<span class="muted">{of}</span>')
    return mark_safe("".join(f"<td>{cell}</td>" for cell in cells))


@register.inclusion_tag("scores/logic_or_luck.html")
def logic_or_luck(pooled: Pooled, row: Standing | None = None) -> dict[str, Any]:
    """The grade and what it rests on, for one seat or for all the seats of a contestant."""
    grade = grade_of(pooled)
    if grade is None:
        return {}
    figures, totals = pooled.figures, {name: round(n) for name, n in pooled.totals.items()}
    edge, brier, brier_chance = (figures[n] for n in ("read_edge", "brier", "brier_chance"))
    return {
        "row": row,
        "grade": grade,
        "verdict": GRADES[grade][1],
        "totals": totals,
        "misreads": totals["reads"] - totals["reads_right"],
        "rates": [
            {
                "column": COLUMNS[name],
                "figure": figures[name],
                "hits": totals[RATES[name][0]],
            }
            for name in _LOGIC_RATES
        ],
        "columns": COLUMNS,
        "edge": edge,
        "scale": charts.edge_scale(edge) if edge else None,
        "read_accuracy": figures["read_accuracy"],
        "read_chance": figures["read_chance"],
        "brier": brier,
        "brier_chance": brier_chance,
        "points": charts.reliability(pooled),
        "several_games": pooled.games > 1,
    }


@register.inclusion_tag("scores/radar.html")
def radar(*contestants: Pooled) -> dict[str, Any]:
    """The six against chance. The first is drawn in --lantern, and a second in --night."""
    return charts.radar(contestants)


@register.simple_tag
def grade_badge(grade: Grade) -> str:
    label, verdict = map(str, GRADES[grade])
    badge = '<span class="grade" data-grade="{}" title="{}">{}</span>'
    return format_html(badge, grade, verdict, label)


@register.inclusion_tag("scores/grades_legend.html")
def grades_legend(shown: Collection[Grade | None]) -> dict[str, Any]:
    """What the badges on a page mean."""
    return {"grades": [(grade, says) for grade, (_, says) in GRADES.items() if grade in shown]}


@register.filter
def of_seat(labels: Mapping[int, str], seat: int) -> str:
    return labels[seat]


@register.filter
def shown_as(value: float | None, column: str) -> str:
    return COLUMNS[column].show(value)


@register.filter
def interval_as(figure: Figure, column: str) -> str:
    return COLUMNS[column].interval(figure.low, figure.high)


@register.filter
def svg_points(corners: Sequence[tuple[int, int]]) -> str:
    return " ".join(f"{x},{y}" for x, y in corners)
