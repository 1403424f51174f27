"""The models that can be called."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import CharField, Exists, OuterRef, QuerySet, Subquery
from django.db.models.functions import Cast
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from arena.admin.causes import explained
from arena.admin.screens import Screens, column, live_column, reporting
from arena.admin.states import pill, retirement_pill
from arena.pipeline.jobs.actions import give_up
from arena.pipeline.jobs.dispatch import submit
from arena.pipeline.jobs.models import Job
from arena.pipeline.jobs.refitting import standings_changed
from games.actions.contestants import remove_contestant
from games.models import Contestant
from games.models.calls import dollars
from games.queries.contestants import callable_contestants


class ContestantForm(forms.ModelForm[Contestant]):
    class Meta:
        help_texts = {
            "name": _("As visitors will see it."),
            "model": _(
                "Such as deepseek/deepseek-v4-flash, or openai/NAME for a compatible server."
            ),
            "base_url": _("Only for a server other than the provider's own."),
            "key_variable": _(
                "The workers' environment variable that holds the key, if it is not the "
                "provider's usual one. Keys are never stored."
            ),
            "parameters": _('Sent with each call, such as {"temperature": 0.7}.'),
        }

    def clean_model(self) -> str:
        model: str = self.cleaned_data["model"]
        if self.instance.pk and model != self.instance.model and self.instance.players.exists():
            raise forms.ValidationError(
                gettext("It has played under this LiteLLM name. Register the other model apart.")
            )
        return model

    def clean_parameters(self) -> Any:
        return self.cleaned_data["parameters"] or {}


def _last_try(contestant: Any) -> str:
    if contestant.try_status in Job.STUCK:
        state = pill(gettext("Failed"), "bad")
    elif contestant.try_status == Job.Status.DONE:
        report = reverse("admin:arena_job_change", args=[contestant.try_job])
        link = format_html('<a href="{}">{}</a>', report, gettext("What a game would meet"))
        state = format_html("{} {}", pill(gettext("It answers"), "good"), link)
    elif contestant.try_without_worker:
        state = pill(gettext("No worker"), "warn")
    else:
        state = pill(gettext("Trying…") if contestant.try_status else gettext("Not tried"))
    return format_html("{} {}", state, explained(contestant.try_error, contestant.try_code))


@admin.register(Contestant)
class ContestantAdmin(Screens):
    add_label = _("Register a model")
    form = ContestantForm
    list_display = ["name", "model", "prices", "retirement", "last_try"]
    list_before_template = "desk/refreshing_list.html"
    search_fields = ["name", "model"]
    actions = ["try_out", "remove"]

    retirement = column(_("Retirement"), lambda contestant: retirement_pill(contestant.model))
    last_try = live_column("try", _("Last try"), _last_try)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Contestant]:
        tries = Job.objects.filter(stage="try", subject=Cast(OuterRef("pk"), CharField()))
        last = tries.order_by("-pk")[:1]
        return callable_contestants().annotate(
            try_job=Subquery(last.values("pk")),
            try_status=Subquery(last.values("status")),
            try_without_worker=Exists(tries.filter(Job.WITHOUT_WORKER)),
            try_code=Subquery(last.values("error_code")),
            try_error=Subquery(last.values("error")),
        )

    def has_remove_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("games.delete_contestant")

    @admin.display(description=_("Price in / out"))
    def prices(self, contestant: Contestant) -> str:
        if contestant.input_price is None:
            return gettext("From LiteLLM")
        return f"{dollars(contestant.input_price)} / {dollars(contestant.output_price)}"

    def save_model(self, request: HttpRequest, obj: Contestant, form: Any, change: bool) -> None:
        if "model" in form.changed_data:
            obj.learned_limit = None
        obj.save()
        if change and "name" in form.changed_data:
            standings_changed()
        if {"model", "base_url", "key_variable", "parameters"} & set(form.changed_data):
            self.try_out(request, [obj])

    @admin.action(description=_("Try with one real turn"), permissions=["change"])
    def try_out(self, request: HttpRequest, contestants: Any) -> None:
        for contestant in contestants:
            submit(["try"], str(contestant.pk))
        messages.info(request, gettext("A worker is trying it with one real turn."))

    @admin.action(description=_("Remove, if it has never played"), permissions=["remove"])
    def remove(self, request: HttpRequest, contestants: QuerySet[Contestant]) -> None:
        for contestant in contestants:
            with reporting(request):
                remove_contestant(contestant.name)
                give_up(Job.objects.filter(stage="try", subject=str(contestant.pk)))
                messages.success(request, gettext("%s is removed.") % contestant.name)
