from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from summaries.audit.analysis import (
    BROKEN_SHARE,
    CHECKS,
    FEWEST_ITEMS_FOR_ADVICE,
    FEWEST_OF_EACH_TRUTH,
    Advice,
    Figures,
    Interval,
    Report,
)
from summaries.audit.items import Item
from summaries.audit.own_items import without_excerpt
from summaries.factcheck.checker import Remedies

FIGURE_NAMES = {
    "lucky_trust": gettext_lazy("Lucky trust"),
    "norm_effect": gettext_lazy("Effect of the norm"),
    "third_answer_effect": gettext_lazy("Effect of the third answer"),
    "third_answer_price": gettext_lazy("Price of the third answer"),
}


def report_json(report: Report) -> dict[str, Any]:
    return {
        **_figures_json(report.overall),
        "dropped": report.dropped,
        "missing_verdicts": report.missing_verdicts,
        "domains": {name: _figures_json(figures) for name, figures in report.domains.items()},
        "recommended": {
            model: advice.recommended and asdict(advice.recommended)
            for model, advice in report.advice.items()
        },
        "settings": {
            model: [
                asdict(setting.remedies)
                | {
                    rate: (interval := getattr(setting, rate)) and _interval_json(interval)
                    for rate in ("confirms_excerpt", "right_on_full", "confirms_broken")
                }
                for setting in advice.settings
            ]
            for model, advice in report.advice.items()
        },
        "arithmetic": {
            "checks": CHECKS,
            "broken_share": BROKEN_SHARE,
            "missed_faults": {model: round(report.missed_faults(model)) for model in report.advice},
        },
    }


def report_text(report: Report) -> str:
    lines = [sample_sentence(report)]
    for model, figures in report.overall.models.items():
        lines += ["", model]
        for figure, interval in figures.items():
            lines.append(f"  {FIGURE_NAMES[figure]!s:<30}{figure_text(figure, interval)}")
            lines += [
                f"    {f'{domain} ({part.items})':<27} "
                + figure_text(figure, part.models[model][figure])
                for domain, part in report.breakdown.items()
            ]
        if confirmed := [
            f"    {remedies_text(setting.remedies):<28}{' '.join(interval_texts(rate))}"
            for setting in reversed(report.advice[model].settings)
            if (rate := setting.confirms_broken)
        ]:
            lines += ["  Confirms broken work on full evidence", *confirmed]
        if missing := report.missing_verdicts[model]:
            lines.append(f"  Missing verdicts: {missing}.")
        lines.append(f"  {missed_faults_sentence(report, model)}")
        lines.append(f"  {advice_sentence(report.advice[model])}")
    return "\n".join(lines)


def figure_text(figure: str, interval: Interval) -> str:
    """Lucky trust is a rate. The other figures are changes, in percentage points."""
    return " ".join(interval_texts(interval, is_change=figure != "lucky_trust"))


def interval_texts(interval: Interval, *, is_change: bool = False) -> tuple[str, str]:
    estimate, low, high = (
        format(100 * value, "+.1f" if is_change else ".1f") if round(value, 4) else "0.0"
        for value in (interval.estimate, interval.low, interval.high)
    )
    return estimate if is_change else f"{estimate} %", f"[{low}, {high}]"


def sample_sentence(report: Report) -> str:
    return _(
        "Complete items: %(items)d. Dropped for a missing verdict: %(dropped)d. Changes are in "
        "percentage points, and intervals are %(confidence)d %% bootstraps over items."
    ) % {
        "items": report.overall.items,
        "dropped": report.dropped,
        "confidence": round(report.confidence * 100),
    }


def excerpts_sentence(items: Sequence[Item]) -> str:
    """Empty if every item has an excerpt."""
    if not (bare := without_excerpt(items)):
        return ""
    return _(
        "Items without an excerpt: %(bare)d of %(items)d. For these, lucky trust is measured on "
        "the report alone."
    ) % {"bare": bare, "items": len(items)}


def missed_faults_sentence(report: Report, model: str) -> str:
    return _(
        "Arithmetic, not a measurement: if %(share)d %% of the work is broken, that is about "
        "%(missed)d missed faults in %(checks)s checks on thin evidence."
    ) % {
        "share": round(BROKEN_SHARE * 100),
        "missed": round(report.missed_faults(model)),
        "checks": f"{CHECKS:,}",
    }


def advice_sentence(advice: Advice) -> str:
    if advice.best is None:
        return _(
            "A recommendation needs at least %(items)d complete items, with %(each)d that work "
            "and %(each)d that are broken."
        ) % {"items": FEWEST_ITEMS_FOR_ADVICE, "each": FEWEST_OF_EACH_TRUTH}
    if advice.recommended is None:
        return _("Do not let it check: on full evidence it is not shown to beat a coin.")
    return _("Recommended: %s.") % remedies_text(advice.recommended)


def remedies_text(remedies: Remedies) -> str:
    if remedies.evidence_norm:
        return _("both remedies") if remedies.third_answer else _("the evidence norm alone")
    return _("the third answer alone") if remedies.third_answer else _("neither remedy")


def _figures_json(figures: Figures) -> dict[str, Any]:
    return {
        "items": figures.items,
        "models": {
            model: {figure: _interval_json(interval) for figure, interval in own.items()}
            for model, own in figures.models.items()
        },
    }


def _interval_json(interval: Interval) -> dict[str, float]:
    return {part: round(value, 6) for part, value in asdict(interval).items()}
