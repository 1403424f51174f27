"""Every call to a model, and the money that calls may spend. Amounts are US dollars."""

from decimal import Decimal
from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _

from games.models.contestant import Contestant

_DOLLARS: dict[str, Any] = {"max_digits": 16, "decimal_places": 8}


def dollars(amount: Decimal | None) -> str:
    if amount is None:
        return "unknown"
    if amount >= 1 or amount == round(amount, 2):
        return f"${amount:.2f}"
    return f"${amount:.{4 if amount >= Decimal('0.001') else 6}f}"


class Budget(models.Model):
    """A spending limit. Games and runs may share one, from any number of processes."""

    limit = models.DecimalField(**_DOLLARS)
    spent = models.DecimalField(
        **_DOLLARS,
        default=Decimal(0),
        help_text="A call whose cost never became known counts with the most it can have cost.",
    )

    def __str__(self) -> str:
        return f"{dollars(self.spent)} of {dollars(self.limit)}"


class ModelCall(models.Model):
    class Status(models.TextChoices):
        IN_FLIGHT = "in_flight", _("In flight")
        ANSWERED = "answered", _("Answered")
        FAILED = "failed", _("Failed")
        LOST = "lost", _("Lost")

    contestant = models.ForeignKey(
        Contestant, models.PROTECT, related_name="calls", verbose_name=_("contestant")
    )
    purpose = models.CharField(_("purpose"), max_length=30)
    game = models.ForeignKey(
        "Game", models.CASCADE, null=True, blank=True, related_name="calls", verbose_name=_("game")
    )
    seat = models.PositiveSmallIntegerField(_("seat"), null=True, blank=True)
    budget = models.ForeignKey(Budget, models.SET_NULL, null=True, blank=True, related_name="calls")
    digest = models.CharField(max_length=64, db_index=True, help_text="Equal for equal requests.")
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.IN_FLIGHT)
    prompt = models.JSONField(_("prompt"), help_text="The messages, as they were sent.")
    reply = models.TextField(_("reply"), blank=True)
    thinking = models.TextField(_("thinking"), blank=True)
    ending = models.CharField(max_length=10, blank=True)
    reply_format = models.CharField(max_length=10, blank=True)
    error = models.TextField(
        _("cause"), blank=True, help_text="The provider's fault, or the reply's."
    )
    set_aside = models.BooleanField(
        default=False, help_text="Its question is asked again, where others get the stored reply."
    )
    input_tokens = models.PositiveIntegerField(null=True, blank=True)
    output_tokens = models.PositiveIntegerField(null=True, blank=True)
    cached_tokens = models.PositiveIntegerField(null=True, blank=True)
    cost = models.DecimalField(
        _("cost"), **_DOLLARS, null=True, blank=True, help_text="Empty is unknown."
    )
    reserved = models.DecimalField(**_DOLLARS, default=Decimal(0))
    latency = models.FloatField(null=True, blank=True, help_text="Seconds.")
    started_at = models.DateTimeField(_("started"), auto_now_add=True)
    held_until = models.DateTimeField(help_text="In flight after this, its process has died.")

    class Meta:
        verbose_name = _("model call")
        verbose_name_plural = _("model calls")
        indexes = [
            models.Index(
                fields=["held_until"],
                condition=models.Q(status="in_flight"),
                name="calls_in_flight",
            )
        ]

    def __str__(self) -> str:
        return f"{self.purpose} call {self.pk}"
