"""Estimates and their intervals, laid out on one scale for drawing."""

from dataclasses import dataclass
from math import ceil, floor

from django.utils.translation import pgettext_lazy

from arena.presentation.audits.reports import FIGURE_NAMES, figure_text
from summaries.audit.analysis import Report

_DOMAIN_NAMES = {
    "deployments": pgettext_lazy("audit", "deployments"),
    "invoices": pgettext_lazy("audit", "invoices"),
    "data_cleaning": pgettext_lazy("audit", "data cleaning"),
    "roles": pgettext_lazy("audit", "roles"),
    "checks": pgettext_lazy("audit", "checks"),
    "votes": pgettext_lazy("audit", "votes"),
    "deaths": pgettext_lazy("audit", "deaths"),
}
_STEPS = (5, 10, 25, 50)
_MOST_STEPS = 5


@dataclass(frozen=True)
class Row:
    """Its places are percentages of the chart's width."""

    label: str
    is_domain: bool
    text: str
    estimate: float
    low: float
    width: float


@dataclass(frozen=True)
class Chart:
    title: str
    rows: list[Row]
    # A value in percent or in points, and its place.
    ticks: list[tuple[int, float]]


def chart_of(report: Report, figure: str) -> Chart:
    """Each model, followed by its domains. The scale always includes zero."""
    parts = [(None, report.overall), *report.domains.items()]
    entries = [
        (model, domain, figures.models[model][figure])
        for model in report.overall.models
        for domain, figures in parts
    ]
    least = 100 * min(0, *(interval.low for *_, interval in entries))
    most = 100 * max(0, *(interval.high for *_, interval in entries))
    step = next(step for step in _STEPS if most - least <= step * _MOST_STEPS)
    start = floor(least / step) * step
    end = max(ceil(most / step) * step, start + step)

    def place(share: float) -> float:
        return round(100 * (100 * share - start) / (end - start), 2)

    rows = [
        Row(
            model if domain is None else str(_DOMAIN_NAMES[domain]),
            domain is not None,
            figure_text(figure, interval),
            place(interval.estimate),
            place(interval.low),
            round(place(interval.high) - place(interval.low), 2),
        )
        for model, domain, interval in entries
    ]
    ticks = [(value, place(value / 100)) for value in range(start, end + 1, step)]
    return Chart(str(FIGURE_NAMES[figure]), rows, ticks)
