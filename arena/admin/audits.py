"""Starting an audit, its figures drawn, and the settings that it recommends."""

from decimal import Decimal
from functools import partial
from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from arena.admin.budgeted import BudgetedScreens
from arena.admin.screens import reporting, require, route
from arena.admin.starting import AuditForm, BudgetForm
from arena.admin.visible_jobs import visible_jobs
from arena.pipeline.jobs.dispatch import submit
from arena.presentation.audits import reports
from arena.presentation.audits.charts import chart_of
from arena.presentation.audits.verdict_files import verdicts_csv
from arena.presentation.spreadsheets import csv_download
from games.actions.spending import set_limit
from games.core.errors import WolfcastError
from games.models import Contestant
from summaries.actions.appointing import remedies_of
from summaries.actions.auditing import apply_advice
from summaries.audit.analysis import CONFIRMATION_WEIGHT, Report, analyse
from summaries.audit.answers import Answer, blinded
from summaries.audit.runs import answers_of, progress_of
from summaries.models.audits import Audit

_APPLYING = ["summaries.add_checkersetting", "summaries.change_checkersetting"]
_MEANINGS = {
    "lucky_trust": _(
        "How often it confirms on an excerpt that cannot show a fault, with neither remedy. "
        "Lower is better."
    ),
    "third_answer_price": _(
        "The change in right verdicts on full evidence when it may say “not established”. "
        "Nearer to zero is better."
    ),
    "norm_effect": _("The change in confirmations on the excerpt that the norm brings."),
    "third_answer_effect": _(
        "The change in confirmations on the excerpt that the third answer brings."
    ),
}


@admin.register(Audit)
class AuditAdmin(BudgetedScreens):
    add_label = _("Start an audit")
    list_display = ["model_names", "suite", "size", "created_at", "finished_at"]
    list_before_template = "admin/audits/how.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Audit]:
        return Audit.objects.defer("document").prefetch_related("contestants")

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm("summaries.delete_audit")

    @admin.display(description=_("contestants"))
    def model_names(self, audit: Audit) -> str:
        return ", ".join(contestant.name for contestant in audit.contestants.all())

    def add_view(self, request: HttpRequest, **options: Any) -> HttpResponse:
        require(request, "summaries.add_audit")
        form = AuditForm(request.POST, request.FILES) if request.method == "POST" else AuditForm()
        if form.is_valid():
            with reporting(request, form):
                audit = form.start(partial(messages.warning, request))
                self.log_addition(request, audit, "")
                return redirect("admin:summaries_audit_change", audit.pk)
        return self.form_page(request, form, start=self.add_label)

    def screen(self, request: HttpRequest, audit: Audit, form: BudgetForm) -> HttpResponse:
        asked, planned = progress_of(audit)
        jobs = visible_jobs(request).filter(stage="audit", subject=audit.pk).exclude(status="done")
        context = {
            "original": audit,
            "asked": asked,
            "planned": planned,
            "jobs": jobs,
            "under_way": any(job.status in job.UNDER_WAY for job in jobs),
            "form": form,
            "blind": _is_blind(request),
            "may_apply": request.user.has_perms(_APPLYING),
            "weight": CONFIRMATION_WEIGHT,
        }
        if not context["under_way"]:  # The page is polled meanwhile, and the figures are slow.
            context |= _figures(request, audit)
        title = gettext("Checker audit %s") % audit
        return self.page(request, "admin/audits/report.html", title, **context)

    @route("<str:audit_id>/verdicts.csv", "summaries.view_audit", post=False)
    def export_view(self, request: HttpRequest, audit_id: str) -> HttpResponse:
        audit = self.found(request, audit_id)
        return csv_download(verdicts_csv(_answers(request, audit)), f"audit-{audit}")

    @route("<str:audit_id>/apply/<int:contestant_id>/", "summaries.view_audit")
    def apply_view(self, request: HttpRequest, audit_id: str, contestant_id: int) -> HttpResponse:
        audit = self.found(request, audit_id)
        require(request, *_APPLYING)
        contestant = get_object_or_404(audit.contestants, pk=contestant_id)
        with reporting(request):
            setting = apply_advice(audit, contestant)
            done = gettext("%(model)s now checks with %(remedies)s, as audit %(audit)s recommends.")
            remedies = reports.remedies_text(remedies_of(contestant))
            message = done % {"model": contestant.name, "remedies": remedies, "audit": audit}
            self.log_change(request, setting, message)
            messages.success(request, message)
        return redirect("admin:summaries_audit_change", audit.pk)

    def go_on(self, request: HttpRequest, audit: Audit, limit: Decimal | None) -> None:
        if audit.budget and limit is not None:
            set_limit(audit.budget, limit)
        submit(["audit"], audit.pk)
        messages.success(request, gettext("It goes on where it stopped."))


def _figures(request: HttpRequest, audit: Audit) -> dict[str, Any]:
    try:
        report = analyse(_answers(request, audit), audit.plan.analysis)
    except WolfcastError:
        return {}  # The page says that no item is complete.
    known = {} if _is_blind(request) else {c.name: c for c in audit.contestants.all()}
    return {
        "sample": reports.sample_sentence(report),
        "excerpts": reports.excerpts_sentence(audit.plan.items),
        "charts": [(chart_of(report, name), text) for name, text in _MEANINGS.items()],
        "checkers": [_checker(report, name, known.get(name)) for name in report.advice],
    }


def _is_blind(request: HttpRequest) -> bool:
    return "blind" in request.GET


def _answers(request: HttpRequest, audit: Audit) -> list[Answer]:
    return blinded(answers_of(audit)) if _is_blind(request) else answers_of(audit)


def _checker(report: Report, name: str, contestant: Contestant | None) -> dict[str, Any]:
    advice = report.advice[name]
    in_use = remedies_of(contestant) if contestant else None
    return {
        "name": name,
        "contestant": contestant,
        "advice": reports.advice_sentence(advice),
        "missed": reports.missed_faults_sentence(report, name),
        "missing": report.missing_verdicts[name],
        "can_apply": contestant and advice.recommended not in (None, in_use),
        "settings": [
            {
                "name": reports.remedies_text(setting.remedies),
                "rates": [
                    reports.interval_texts(rate) if rate else ("–", "")
                    for rate in (
                        setting.confirms_excerpt,
                        setting.right_on_full,
                        setting.confirms_broken,
                    )
                ],
                "recommended": setting.remedies == advice.recommended,
                "in_use": setting.remedies == in_use,
            }
            for setting in advice.settings
        ],
    }
