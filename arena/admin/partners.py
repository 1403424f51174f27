"""Partners, their keys, their submissions, and their webhooks with each delivery."""

from contextlib import suppress
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin, TabularInline

from arena.admin.causes import refusal
from arena.admin.joining import JoiningAdmin
from arena.admin.screens import Recorded, column, link, verbatim
from arena.admin.states import status_pill
from arena.once.marks import mark_of
from arena.partners.addresses import RefusedAddress, allowed_addresses, parse_url
from arena.partners.deliveries import resend
from arena.partners.keys import issue_key, just_issued, revoke_keys
from arena.partners.models import ApiKey, Delivery, DeliveryAttempt, Partner, Submission, Webhook
from arena.presentation.changes import Change

# A key's secret comes from its form's random token and the site's secret key. So the same form,
# sent again, can be shown the same key, though nothing but its hash is stored.
_KEY_SEED = "API key"


@admin.register(Partner)
class PartnerAdmin(JoiningAdmin):
    list_display = ["name", "belongings", "created_at"]
    search_fields = ["name"]

    def get_readonly_fields(self, request: HttpRequest, obj: Partner | None = None) -> list[str]:
        return ["belongings"] if obj else []

    @admin.display(description=_("See its"))
    def belongings(self, partner: Partner) -> str:
        screens = {
            "apikey": _("API keys"),
            "webhook": _("webhooks"),
            "submission": _("submissions"),
        }
        own = f"?partner__id__exact={partner.pk}"
        links = (
            link(reverse(f"admin:arena_{model}_changelist") + own, label)
            for model, label in screens.items()
        )
        return format_html_join(" · ", "{}", zip(links))


@admin.register(ApiKey)
class ApiKeyAdmin(JoiningAdmin):
    list_display = [
        *("name", "partner", "hint", "is_valid"),
        *("can_read", "can_write", "rate_limit", "last_used_at"),
    ]
    list_filter = ["partner"]
    list_select_related = ["partner"]
    search_fields = ["name", "partner__name", "hint"]
    actions = ["revoke"]
    change_form_outer_before_template = "desk/key_buttons.html"

    def get_readonly_fields(self, request: HttpRequest, obj: ApiKey | None = None) -> list[str]:
        # Given to another partner, a key would open that one's drafts.
        return ["partner", "hint", "created_at", "last_used_at", "revoked_at"] if obj else []

    def save_model(self, request: HttpRequest, obj: ApiKey, form: Any, change: bool) -> None:
        if change:
            obj.save(update_fields=form.changed_data)  # It may have been revoked meanwhile.
        else:
            vars(obj)["secret"] = issue_key(obj, mark_of(request, _KEY_SEED))

    def response_add(self, request: HttpRequest, obj: ApiKey, *args: Any) -> HttpResponse:
        return self._show_key(request, obj, vars(obj)["secret"])

    def answer_again(self, request: HttpRequest) -> HttpResponse | None:
        """After a double click, this is the only answer that the operator sees."""
        seed = self.has_add_permission(request) and mark_of(request, _KEY_SEED)
        issued = just_issued(seed) if seed else None
        return self._show_key(request, *issued) if issued else None

    def _show_key(self, request: HttpRequest, key: ApiKey, secret: str) -> HttpResponse:
        """A page of its own: a message would carry the secret through a cookie."""
        context = {
            **self.admin_site.each_context(request),
            "title": _("New API key"),
            "key": key,
            "secret": secret,
        }
        made = {"Content-Location": reverse("admin:arena_apikey_change", args=[key.pk])}
        return TemplateResponse(request, "desk/new_key.html", context, headers=made)

    @admin.display(description=_("valid"), boolean=True)
    def is_valid(self, key: ApiKey) -> bool:
        return key.revoked_at is None

    @admin.action(description=_("Revoke the selected keys"), permissions=["change"])
    def revoke(self, request: HttpRequest, keys: QuerySet[ApiKey]) -> None:
        for key in keys.filter(revoked_at=None):
            self.log_change(request, key, "Revoked.")
        self.message_user(request, _("Keys revoked: %d.") % revoke_keys(keys))


@admin.register(Submission)
class SubmissionAdmin(Recorded, ModelAdmin):  # type: ignore[misc]
    list_display = fields = ["public_id", "partner", "game", "brought_game", "created_at"]
    list_filter = ["partner"]
    search_fields = ["=public_id", "=game__id"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Submission]:
        return Submission.objects.select_related("partner", "game").defer("document", "game__setup")


class WebhookForm(forms.ModelForm[Webhook]):
    def clean_url(self) -> str:
        """Warns the operator early. The address is checked again before each delivery."""
        url: str = self.cleaned_data["url"]
        try:
            if "url" in self.changed_data:
                with suppress(OSError):  # The name may exist by then.
                    allowed_addresses(parse_url(url))
        except RefusedAddress as error:
            raise forms.ValidationError(refusal(error)) from error
        return url


@admin.register(Webhook)
class WebhookAdmin(JoiningAdmin):
    form = WebhookForm
    list_display = ["url", "partner", "enabled", "deliveries"]
    list_filter = ["partner", "enabled"]
    list_select_related = ["partner"]

    def get_readonly_fields(self, request: HttpRequest, obj: Webhook | None = None) -> list[str]:
        if obj is None:
            return []
        return ["secret", "deliveries"] if self.has_change_permission(request) else ["deliveries"]

    def response_add(self, request: HttpRequest, obj: Webhook, *args: Any) -> HttpResponse:
        self.message_user(request, _("The webhook is added. Give the partner its signing secret."))
        return redirect("admin:arena_webhook_change", obj.pk)

    @admin.display(description=_("deliveries"))
    def deliveries(self, webhook: Webhook) -> str:
        url = reverse("admin:arena_delivery_changelist")
        return link(f"{url}?webhook__id__exact={webhook.pk}", _("See the deliveries"))


class AttemptInline(Recorded, TabularInline):  # type: ignore[misc]
    model = DeliveryAttempt
    fields = readonly_fields = ["created_at", "status_code", "error", "milliseconds"]
    can_delete = False
    hide_title = True


@admin.register(Delivery)
class DeliveryAdmin(Recorded, ModelAdmin):  # type: ignore[misc]
    list_display = ["change", "webhook", "state", "tries", "next_attempt_at", "created_at"]
    list_filter = ["status", "webhook"]
    search_fields = ["=change__match_id", "=change__public_id"]
    fields = ["webhook", "state", "created_at", "next_attempt_at", "body"]
    inlines = [AttemptInline]
    actions = ["send_again"]
    change_form_outer_before_template = "desk/delivery_buttons.html"

    state = column(_("status"), status_pill, "status")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Delivery]:
        rows = Delivery.objects.select_related("webhook", "change").order_by("-pk")
        return rows.prefetch_related("attempts")

    def has_resend_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("arena.change_delivery")

    @admin.display(description=_("attempts"))
    def tries(self, delivery: Delivery) -> str:
        attempts = list(delivery.attempts.all())
        return f"{len(attempts)} · {attempts[-1]}" if attempts else "0"

    @admin.display(description=_("body"))
    def body(self, delivery: Delivery) -> str:
        return verbatim(Change.of(delivery.change).model_dump_json(indent=2))

    @admin.action(description=_("Send the selected deliveries again"), permissions=["resend"])
    def send_again(self, request: HttpRequest, deliveries: QuerySet[Delivery]) -> None:
        sendable = list(deliveries.filter(webhook__enabled=True).order_by("pk"))
        for delivery in sendable:
            resend(delivery)
        if sendable:
            self.message_user(request, _("Deliveries on their way: %d.") % len(sendable))
        if deliveries.filter(webhook__enabled=False).exists():
            warning = _("Nothing is sent to a webhook that is switched off.")
            self.message_user(request, warning, messages.WARNING)
