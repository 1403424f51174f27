"""An audit's page: its figures drawn, and the settings that it recommends."""

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST, require_safe
from unfold.admin import ModelAdmin

from arena.audits import reports
from arena.audits.charts import chart_of
from arena.audits.verdict_files import verdicts_csv
from games.errors import WolfcastError
from games.models import Contestant
from games.rules.records import printable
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
class AuditAdmin(ModelAdmin):  # type: ignore[misc]
    list_display = ["id", "model_names", "suite", "size", "created_at", "finished_at"]
    list_before_template = "admin/audits/how.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Audit]:
        return Audit.objects.defer("document").prefetch_related("contestants")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    @admin.display(description=_("contestants"))
    def model_names(self, audit: Audit) -> str:
        return ", ".join(contestant.name for contestant in audit.contestants.all())

    def get_urls(self) -> list[URLPattern]:
        guarded = self.admin_site.admin_view
        return [
            path(
                "<str:audit_id>/apply/<int:contestant_id>/",
                guarded(require_POST(self.apply_view)),
                name="summaries_audit_apply",
            ),
            path(
                "<str:audit_id>/verdicts.csv",
                guarded(require_safe(self.export_view)),
                name="summaries_audit_export",
            ),
            *super().get_urls(),
        ]

    def change_view(self, request: HttpRequest, object_id: str, **options: Any) -> HttpResponse:
        audit = self._viewed(request, object_id)
        asked, planned = progress_of(audit)
        context = {
            **self.admin_site.each_context(request),
            "opts": self.opts,
            "title": gettext("Checker audit %s") % audit,
            "original": audit,
            "asked": asked,
            "planned": planned,
            "blind": _is_blind(request),
            "may_apply": request.user.has_perms(_APPLYING),
            "weight": CONFIRMATION_WEIGHT,
        }
        try:
            report = analyse(_answers(request, audit), audit.plan.analysis)
        except WolfcastError:
            pass  # The page says that no item is complete.
        else:
            known = {} if _is_blind(request) else {c.name: c for c in audit.contestants.all()}
            context |= {
                "sample": reports.sample_sentence(report),
                "charts": [(chart_of(report, name), text) for name, text in _MEANINGS.items()],
                "checkers": [_checker(report, name, known.get(name)) for name in report.advice],
            }
        return TemplateResponse(request, "admin/audits/report.html", context)

    def export_view(self, request: HttpRequest, audit_id: str) -> HttpResponse:
        audit = self._viewed(request, audit_id)
        return HttpResponse(
            verdicts_csv(_answers(request, audit)).encode("utf-8-sig"),
            "text/csv; charset=utf-8",
            headers={"Content-Disposition": f'attachment; filename="audit-{audit}.csv"'},
        )

    def apply_view(self, request: HttpRequest, audit_id: str, contestant_id: int) -> HttpResponse:
        audit = self._viewed(request, audit_id)
        if not request.user.has_perms(_APPLYING):
            raise PermissionDenied
        contestant = get_object_or_404(audit.contestants, pk=contestant_id)
        try:
            setting = apply_advice(audit, contestant)
        except WolfcastError as error:
            messages.error(request, str(error))
        else:
            done = gettext("%(model)s now checks with %(remedies)s, as audit %(audit)s recommends.")
            remedies = reports.remedies_text(remedies_of(contestant))
            message = done % {"model": contestant.name, "remedies": remedies, "audit": audit}
            self.log_change(request, setting, message)
            messages.success(request, message)
        return redirect("admin:summaries_audit_change", audit.pk)

    def _viewed(self, request: HttpRequest, audit_id: str) -> Audit:
        if not self.has_view_permission(request):
            raise PermissionDenied
        return get_object_or_404(Audit, pk=printable(audit_id))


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
                "rates": map(
                    reports.interval_texts, [setting.confirms_excerpt, setting.right_on_full]
                ),
                "recommended": setting.remedies == advice.recommended,
                "in_use": setting.remedies == in_use,
            }
            for setting in advice.settings
        ],
    }
