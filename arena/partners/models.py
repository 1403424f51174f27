import base64
import secrets
from functools import cached_property

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from games.models import Game
from games.werewolf.rules.log import GameLog


def new_change_id() -> str:
    return f"chg_{secrets.token_hex(12)}"


def new_submission_id() -> str:
    return f"sub_{secrets.token_hex(12)}"


def new_signing_secret() -> str:
    return "whsec_" + base64.b64encode(secrets.token_bytes(32)).decode()


class Partner(models.Model):
    """Submissions belong to a partner and not to a key, so that keys can be replaced."""

    name = models.CharField(_("name"), max_length=100, unique=True)
    created_at = models.DateTimeField(_("created"), auto_now_add=True)

    class Meta:
        ordering = ["name"]
        verbose_name = _("partner")
        verbose_name_plural = _("partners")

    def __str__(self) -> str:
        return self.name


class ApiKey(models.Model):
    partner = models.ForeignKey(
        Partner, models.CASCADE, related_name="keys", verbose_name=_("partner")
    )
    name = models.CharField(_("name"), max_length=100, help_text=_("What the key is for."))
    digest = models.CharField(max_length=64, unique=True, editable=False)
    hint = models.CharField(_("API key"), max_length=20, editable=False)
    can_read = models.BooleanField(
        _("scope: read"), default=True, help_text=_("Read published content.")
    )
    can_write = models.BooleanField(
        _("scope: write"), default=False, help_text=_("Submit logs, and see their drafts.")
    )
    rate_limit = models.PositiveIntegerField(
        _("requests a minute"),
        default=600,
        validators=[MinValueValidator(1), MaxValueValidator(1_000_000)],
    )
    created_at = models.DateTimeField(_("created"), auto_now_add=True)
    last_used_at = models.DateTimeField(_("last used"), null=True, editable=False)
    revoked_at = models.DateTimeField(_("revoked"), null=True, editable=False)

    class Meta:
        verbose_name = _("API key")
        verbose_name_plural = _("API keys")

    def __str__(self) -> str:
        return f"{self.name} ({self.hint})"

    def has_scope(self, scope: str) -> bool:
        return {"read": self.can_read, "write": self.can_write}[scope]


class Submission(models.Model):
    """A log that a partner sent. The same game may have come from others before."""

    public_id = models.CharField(
        _("id"), max_length=28, unique=True, default=new_submission_id, editable=False
    )
    partner = models.ForeignKey(
        Partner, models.PROTECT, related_name="submissions", verbose_name=_("partner")
    )
    idempotency_key = models.CharField(max_length=255, blank=True)
    digest = models.CharField(max_length=64, help_text="Of the files as they were sent.")
    document = models.TextField(help_text="The log as this partner sent it, in our format.")
    game = models.ForeignKey(
        Game, models.CASCADE, related_name="submissions", verbose_name=_("game")
    )
    brought_game = models.BooleanField(_("first to bring the game"))
    created_at = models.DateTimeField(_("created"), auto_now_add=True)

    class Meta:
        verbose_name = _("submission")
        verbose_name_plural = _("submissions")
        indexes = [models.Index(fields=["partner", "-id"], name="submission_newest")]
        constraints = [
            models.UniqueConstraint(
                fields=["partner", "idempotency_key"],
                condition=~models.Q(idempotency_key=""),
                name="idempotency_key_once",
            )
        ]

    def __str__(self) -> str:
        return self.public_id

    @cached_property
    def log(self) -> GameLog:
        return GameLog.model_validate_json(self.document)


class Change(models.Model):
    """An entry of the feed. It names its match and no more, and outlives the match's deletion."""

    class Kind(models.TextChoices):
        PUBLISHED = "published"
        UPDATED = "updated"
        WITHDRAWN = "withdrawn"

    public_id = models.CharField(max_length=28, default=new_change_id, editable=False)
    position = models.BigIntegerField(null=True, unique=True, help_text="Given after the commit.")
    match_id = models.CharField(max_length=10)
    game_kind = models.CharField(
        max_length=10, default=Game.Kind.WEREWOLF, db_default=Game.Kind.WEREWOLF
    )
    kind = models.CharField(max_length=10, choices=Kind)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"match.{self.kind} {self.match_id}"


class Webhook(models.Model):
    partner = models.ForeignKey(
        Partner, models.CASCADE, related_name="webhooks", verbose_name=_("partner")
    )
    url = models.CharField(_("URL"), max_length=500)
    secret = models.CharField(
        _("signing secret"), max_length=60, default=new_signing_secret, editable=False
    )
    on_published = models.BooleanField(_("when a match is published"), default=True)
    on_updated = models.BooleanField(_("when a match is updated"), default=True)
    on_withdrawn = models.BooleanField(_("when a match is withdrawn"), default=True)
    on_debates = models.BooleanField(_("for debates too"), default=False, db_default=False)
    enabled = models.BooleanField(
        _("enabled"), default=True, help_text=_("A receiver that answers 410 switches this off.")
    )
    created_at = models.DateTimeField(_("created"), auto_now_add=True)

    class Meta:
        verbose_name = _("webhook")
        verbose_name_plural = _("webhooks")

    def __str__(self) -> str:
        return self.url


class Delivery(models.Model):
    """One change on its way to one webhook."""

    class Status(models.TextChoices):
        PENDING = "pending", _("Pending")
        DELIVERED = "delivered", _("Delivered")
        FAILED = "failed", _("Failed")

    webhook = models.ForeignKey(
        Webhook, models.CASCADE, related_name="deliveries", verbose_name=_("webhook")
    )
    change = models.ForeignKey(Change, models.CASCADE, related_name="+", verbose_name=_("event"))
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.PENDING)
    next_attempt_at = models.DateTimeField(_("next attempt"), null=True)
    created_at = models.DateTimeField(_("created"), auto_now_add=True)

    class Meta:
        verbose_name = _("delivery")
        verbose_name_plural = _("deliveries")

    def __str__(self) -> str:
        return str(self.change)


class DeliveryAttempt(models.Model):
    delivery = models.ForeignKey(Delivery, models.CASCADE, related_name="attempts")
    status_code = models.PositiveSmallIntegerField(_("HTTP status"), null=True)
    error = models.TextField(_("cause"), blank=True)
    milliseconds = models.PositiveIntegerField(_("milliseconds"))
    created_at = models.DateTimeField(_("time"), auto_now_add=True)

    class Meta:
        ordering = ["pk"]
        verbose_name = _("attempt")
        verbose_name_plural = _("attempts")

    def __str__(self) -> str:
        return self.error or f"HTTP {self.status_code}"
