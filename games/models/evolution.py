"""The generations in which a contestant's playbook is revised and put on trial."""

from functools import cached_property
from typing import TYPE_CHECKING

from django.db import models
from django.utils.translation import gettext_lazy as _

from games.models.calls import Budget
from games.models.contestant import Contestant
from games.models.playbooks import Playbook
from games.models.tournaments import Tournament
from games.werewolf.playbooks.settings import Settings

# It needs NumPy, and every command loads the models.
if TYPE_CHECKING:
    from games.werewolf.playbooks.trial import Outcome


class Evolution(models.Model):
    contestant = models.OneToOneField(Contestant, models.CASCADE, related_name="evolution")
    settings_data = models.JSONField(help_text="For the generations that have not begun.")
    budget = models.ForeignKey(Budget, models.PROTECT, null=True, related_name="+")

    def __str__(self) -> str:
        return f"evolution of {self.contestant}"

    @property
    def settings(self) -> Settings:
        return Settings.model_validate(self.settings_data)


class Generation(models.Model):
    class Verdict(models.TextChoices):
        PROMOTED = "promoted", _("Promoted")
        NOT_ESTABLISHED = "not_established", _("Not established")
        NO_CANDIDATE = "no_candidate", _("No usable candidate")
        ABANDONED = "abandoned", _("Abandoned")

    evolution = models.ForeignKey(Evolution, models.CASCADE, related_name="generations")
    number = models.PositiveIntegerField()
    settings_data = models.JSONField(help_text="Fixed before its first game.")
    incumbent = models.ForeignKey(Playbook, models.RESTRICT, null=True, related_name="+")
    candidate = models.ForeignKey(Playbook, models.RESTRICT, null=True, related_name="trials")
    practice = models.OneToOneField(Tournament, models.RESTRICT, null=True, related_name="+")
    trial = models.OneToOneField(Tournament, models.RESTRICT, null=True, related_name="+")
    verdict = models.CharField(max_length=20, choices=Verdict, blank=True)
    outcome_data = models.JSONField(null=True, help_text="Empty until the trial's last game.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["evolution_id", "number"]
        constraints = [
            models.UniqueConstraint(fields=["evolution", "number"], name="generation_number_once")
        ]

    def __str__(self) -> str:
        return f"generation {self.number}"

    @cached_property
    def settings(self) -> Settings:
        return Settings.model_validate(self.settings_data)

    @property
    def outcome(self) -> "Outcome | None":
        from games.werewolf.playbooks.trial import Outcome

        return Outcome.model_validate(self.outcome_data) if self.outcome_data else None
