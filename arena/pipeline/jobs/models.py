from datetime import timedelta
from typing import cast

from django.db import models
from django.db.models.functions import Now
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.core.errors import Code, WolfcastError
from games.models import Game

# Any worker's sweep moves a job's `due_at` on within seconds. So this long after it, none runs.
_UNSWEPT = timedelta(seconds=20)


class Job(models.Model):
    """One run of one stage. The row is the record; the broker only carries its id."""

    class Status(models.TextChoices):
        QUEUED = "queued", _("Queued")
        RUNNING = "running", _("Running")
        WAITING = "waiting", _("Waiting")
        PAUSED = "paused", _("Paused")
        FAILED = "failed", _("Failed")
        DONE = "done", _("Done")

    UNDER_WAY = (Status.QUEUED, Status.RUNNING)
    STUCK = (Status.FAILED, Status.PAUSED)
    _SWEPT = (*UNDER_WAY, Status.WAITING)
    WITHOUT_WORKER = models.Q(status__in=_SWEPT, due_at__lt=Now() - _UNSWEPT)

    stage = models.CharField(_("stage"), max_length=30)
    # What the stage works on: a game, or else whatever `subject` names.
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="jobs")
    subject = models.CharField(max_length=100)
    then = models.JSONField(default=list, help_text="The stages that follow this one.")
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.QUEUED)
    attempt = models.PositiveIntegerField(default=0, help_text="Only the latest one may write.")
    holder = models.CharField(max_length=300, blank=True, help_text="Host and process id.")
    asked_again = models.BooleanField(default=False, help_text="While this attempt was running.")
    crashes = models.PositiveSmallIntegerField(default=0)
    due_at = models.DateTimeField(
        default=timezone.now,
        help_text="When the sweep steps in: to send the job, or to end a running one's lease.",
    )
    progress = models.FloatField(_("progress"), null=True, blank=True)
    notes = models.JSONField(_("notes"), default=list)
    error = models.TextField(_("cause"), blank=True)
    error_code = models.CharField(max_length=30, blank=True, db_default="")
    stopped_by = models.CharField(max_length=150, blank=True, db_default="")
    created_at = models.DateTimeField(_("created"), auto_now_add=True)

    class Meta:
        verbose_name = _("job")
        verbose_name_plural = _("jobs")
        indexes = [models.Index(fields=["status", "due_at"], name="job_due")]
        constraints = [
            models.UniqueConstraint(
                fields=["stage", "subject"],
                condition=~models.Q(status="done"),
                name="one_open_job_a_stage",
            )
        ]

    def __str__(self) -> str:
        return f"{self.stage} {self.subject}"

    @property
    def is_without_worker(self) -> bool:
        return self.status in self._SWEPT and self.due_at < timezone.now() - _UNSWEPT

    def require_game(self) -> Game:
        assert self.game is not None, f"the stage {self.stage} works on a game"
        return self.game

    def failure(self, kind: type[WolfcastError], preface: str = "") -> WolfcastError:
        """Why it stopped, as an error for whoever waited for it."""
        return kind(preface + self.error, cast(Code, self.error_code))
