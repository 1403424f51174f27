"""Every call to a model, with its cost."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.functional import lazy
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin

from arena.admin.dashboard import spending
from arena.admin.screens import Recorded, column, verbatim
from arena.admin.states import stage_name, status_pill
from games.models import ModelCall
from games.models.calls import dollars

_stage = lazy(stage_name, str)
# By the first word of a call's purpose: an audit's goes on with its id.
_PURPOSES = {
    "play": _stage("play"),
    "read": _stage("read"),
    "claims": _("Reading the players' claims"),
    "translate": _stage("translate"),
    "write": _stage("story"),
    "cut": _("Cutting episodes"),
    "rewrite": _("Mending sentences"),
    "check": _stage("check"),
    "judge": _stage("judge"),
    "reflect": _stage("evolve"),
    "audit": _stage("audit"),
    "doctor": _stage("try"),
}


class PurposeFilter(admin.SimpleListFilter):
    title = _("purpose")
    parameter_name = "purpose"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return list(_PURPOSES.items())

    def queryset(self, request: HttpRequest, queryset: QuerySet[ModelCall]) -> QuerySet[ModelCall]:
        chosen = self.value()
        return queryset.filter(purpose__startswith=chosen) if chosen in _PURPOSES else queryset


@admin.register(ModelCall)
class ModelCallAdmin(Recorded, ModelAdmin):  # type: ignore[misc]
    list_display = ["started_at", "contestant", "aim", "game", "state", "tokens", "paid"]
    list_filter = ["status", "contestant", PurposeFilter]
    list_select_related = ["contestant", "game"]
    list_before_template = "desk/spending_list.html"
    search_fields = ["=game__id"]
    fields = [*list_display, "seat", "fault", "asked", "thought", "answer"]

    state = column(_("status"), status_pill, "status")
    fault = column(_("cause"), lambda call: call.error or "-")
    thought = column(_("thinking"), lambda call: call.thinking and verbatim(call.thinking))
    answer = column(_("reply"), lambda call: call.reply and verbatim(call.reply))
    paid = column(_("Cost"), lambda call: "" if call.cost is None else dollars(call.cost), "cost")

    def get_queryset(self, request: HttpRequest) -> QuerySet[ModelCall]:
        return ModelCall.objects.defer("prompt", "reply", "thinking").order_by("-pk")

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        response: HttpResponse = super().changelist_view(request, {"spending": spending})
        return response

    @admin.display(description=_("purpose"), ordering="purpose")
    def aim(self, call: ModelCall) -> str:
        return str(_PURPOSES.get(call.purpose.partition(" ")[0], call.purpose))

    @admin.display(description=_("prompt"))
    def asked(self, call: ModelCall) -> str:
        turns = ((message["role"], verbatim(message["content"])) for message in call.prompt)
        return format_html_join("", "<b>{}</b>{}", turns)

    @admin.display(description=_("Tokens in / out"))
    def tokens(self, call: ModelCall) -> str:
        return "" if call.input_tokens is None else f"{call.input_tokens} / {call.output_tokens}"
