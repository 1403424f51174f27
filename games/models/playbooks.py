"""A contestant's notes for each role. A version's notes never change."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from games.models.contestant import Contestant
from games.werewolf.playbooks.notes import digest_of


class Playbook(models.Model):
    contestant = models.ForeignKey(Contestant, models.CASCADE, related_name="playbooks")
    version = models.PositiveIntegerField()
    parent = models.ForeignKey("self", models.RESTRICT, null=True, related_name="+")
    notes = models.JSONField(help_text="By role.")
    author = models.ForeignKey(
        Contestant, models.RESTRICT, null=True, related_name="+", help_text="Empty if set by hand."
    )
    reason = models.TextField(blank=True, help_text="The author's own, and unchecked.")
    adopted = models.BooleanField(default=False, help_text="It is carried, or once was.")
    carried = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["contestant_id", "version"]
        verbose_name = _("playbook")
        verbose_name_plural = _("playbooks")
        constraints = [
            models.UniqueConstraint(fields=["contestant", "version"], name="playbook_version_once"),
            models.UniqueConstraint(
                fields=["contestant"], condition=models.Q(carried=True), name="one_playbook_carried"
            ),
        ]

    def __str__(self) -> str:
        return f"v{self.version}"

    @property
    def digest(self) -> str:
        return digest_of(self.notes)
