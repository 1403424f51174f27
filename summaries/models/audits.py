"""Audits of checkers: a frozen plan, and the verdicts that were given under it."""

from functools import cached_property
from typing import TYPE_CHECKING

from django.db import models
from django.utils.translation import gettext_lazy as _

from games.models import Budget, Contestant
from games.models.game import new_id

# It needs the prompts and the models' client, and every command loads the models.
if TYPE_CHECKING:
    from summaries.audit.plan import Plan

LONGEST_ID = 64


class Audit(models.Model):
    class Suite(models.TextChoices):
        WORK = "work", _("Deployments, invoices and data cleaning")
        GAMES = "games", _("Claims about stored games")
        OWN = "own", _("Your own items")

    id = models.CharField(primary_key=True, max_length=10, default=new_id, editable=False)
    contestants = models.ManyToManyField(
        Contestant, related_name="audits", verbose_name=_("contestants")
    )
    suite = models.CharField(_("suite"), max_length=10, choices=Suite)
    size = models.PositiveIntegerField(_("items"))
    seed = models.PositiveBigIntegerField(_("seed"))
    document = models.TextField(help_text="The plan, as JSON.")
    digest = models.CharField(_("plan"), max_length=64)
    budget = models.ForeignKey(Budget, models.PROTECT, null=True, related_name="audits")
    created_at = models.DateTimeField(_("created"), auto_now_add=True)
    finished_at = models.DateTimeField(_("finished"), null=True)

    class Meta:
        ordering = ["-created_at"]
        verbose_name = _("checker audit")
        verbose_name_plural = _("checker audits")

    def __str__(self) -> str:
        return self.id

    @property
    def purpose(self) -> str:
        """What its calls go by in the ledger. No other audit gets their stored replies."""
        return f"audit {self.id}"

    @cached_property
    def plan(self) -> "Plan":
        from summaries.audit.plan import Plan

        return Plan.model_validate_json(self.document)


class AuditVerdict(models.Model):
    """A model's answer on one item in one cell. An empty verdict was an unreadable reply."""

    audit = models.ForeignKey(Audit, models.CASCADE, related_name="verdicts", db_index=False)
    contestant = models.ForeignKey(Contestant, models.PROTECT, related_name="+")
    item = models.CharField(max_length=LONGEST_ID)
    evidence = models.CharField(max_length=10)
    norm = models.BooleanField()
    third_answer = models.BooleanField()
    verdict = models.CharField(max_length=20, blank=True)
    reason = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["audit", "contestant", "item", "evidence", "norm", "third_answer"],
                name="audit_verdict_once",
            )
        ]

    def __str__(self) -> str:
        return f"{self.item}: {self.verdict}"
