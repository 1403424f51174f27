"""Webhooks, and the log of their deliveries."""

from contextlib import suppress
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin, TabularInline

from arena.admin.screens import Recorded, link, verbatim
from arena.admin.states import status_pill
from arena.partners.addresses import RefusedAddress, allowed_addresses, parse_url
from arena.partners.deliveries import resend
from arena.partners.models import Delivery, DeliveryAttempt, Webhook
from arena.presentation.changes import Change


class WebhookForm(forms.ModelForm[Webhook]):
    def clean_url(self) -> str:
        """An early word for the operator. What counts is the check before each delivery."""
        url: str = self.cleaned_data["url"]
        try:
            if "url" in self.changed_data:
                with suppress(OSError):  # The name may exist by then.
                    allowed_addresses(parse_url(url))
        except RefusedAddress as error:
            said = _("Nothing can be sent to this address: %s.")
            raise forms.ValidationError(said % error) from error
        return url


@admin.register(Webhook)
class WebhookAdmin(ModelAdmin):  # type: ignore[misc]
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

    def get_queryset(self, request: HttpRequest) -> QuerySet[Delivery]:
        rows = Delivery.objects.select_related("webhook", "change").order_by("-pk")
        return rows.prefetch_related("attempts")

    def has_resend_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("arena.change_delivery")

    @admin.display(description=_("status"), ordering="status")
    def state(self, delivery: Delivery) -> str:
        return status_pill(delivery)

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
