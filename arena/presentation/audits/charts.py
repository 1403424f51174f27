"""Estimates and their intervals, laid out on one scale for drawing."""

from math import ceil, floor
from typing import Any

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


def chart_of(report: Report, figure: str) -> dict[str, Any]:
    """Each model, then its domains, on a scale that includes zero. Places are % of the width."""
    parts = [(None, report.overall), *report.breakdown.items()]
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
        {
            "label": model if domain is None else _DOMAIN_NAMES.get(domain, domain),
            "is_domain": domain is not None,
            "text": figure_text(figure, interval),
            "estimate": place(interval.estimate),
            "low": place(interval.low),
            "width": round(place(interval.high) - place(interval.low), 2),
        }
        for model, domain, interval in entries
    ]
    ticks = [(value, place(value / 100)) for value in range(start, end + 1, step)]
    return {"title": FIGURE_NAMES[figure], "rows": rows, "ticks": ticks}
