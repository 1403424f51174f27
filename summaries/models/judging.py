"""Which models write, check, read and judge, and what the judges make of a debate."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from games.models import Contestant, Player


class Appointment(models.Model):
    """A contestant chosen for a duty. It wins over the duty's `WOLFCAST_…_MODEL` setting."""

    class Duty(models.TextChoices):
        WRITER = "writer", _("Writer")
        CHECKER = "checker", _("Checker")
        JUDGE = "judge", _("Judge")
        READER = "reader", _("Reader")

    duty = models.CharField(
        _("duty"),
        max_length=10,
        choices=Duty,
        help_text=_("One model writes, one checks and one reads. Several judges make a panel."),
    )
    contestant = models.ForeignKey(
        Contestant, models.CASCADE, related_name="appointments", verbose_name=_("contestant")
    )

    class Meta:
        ordering = ["duty", "id"]
        verbose_name = _("appointment")
        verbose_name_plural = _("appointments")
        constraints = [
            models.UniqueConstraint(fields=["duty", "contestant"], name="appointment_once"),
            models.UniqueConstraint(
                fields=["duty"],
                condition=~models.Q(duty="judge"),
                name="one_writer_one_checker",
                violation_error_message=_("Another contestant has this duty."),
            ),
        ]

    def __str__(self) -> str:
        return f"{self.get_duty_display()}: {self.contestant}"


class CheckerSetting(models.Model):
    """How a model is asked when it checks. Without a row, both remedies are on."""

    contestant = models.OneToOneField(
        Contestant, models.CASCADE, related_name="checker_setting", verbose_name=_("contestant")
    )
    evidence_norm = models.BooleanField(
        _("evidence norm"),
        default=True,
        help_text=_("It is told to confirm only what the evidence demonstrates."),
    )
    third_answer = models.BooleanField(
        _("third answer"), default=True, help_text=_("It may answer “not established”.")
    )

    class Meta:
        verbose_name = _("checker setting")
        verbose_name_plural = _("checker settings")

    def __str__(self) -> str:
        return str(self.contestant)


class DebateScore(models.Model):
    """One judge's verdict on one seat by one criterion. It counts only if it is not void."""

    class Criterion(models.TextChoices):
        CONSISTENCY = "consistency", _("Consistency")
        RESPONSIVENESS = "responsiveness", _("Answering others")
        CRITICAL_THINKING = "critical_thinking", _("Critical thinking")
        PERSUASION = "persuasion", _("Persuasion")

    class Void(models.TextChoices):
        FALSE_QUOTE = "false_quote", _("A quote is not in the log")
        NO_QUOTE = "no_quote", _("Nothing is quoted from this seat")
        UNREADABLE = "unreadable", _("The reply was unreadable")

    player = models.ForeignKey(
        Player, models.CASCADE, related_name="debate_scores", verbose_name=_("player")
    )
    judge = models.ForeignKey(
        Contestant,
        models.PROTECT,
        null=True,  # The judge of a sample match is not named.
        related_name="debate_scores",
        verbose_name=_("judge"),
    )
    judge_played = models.BooleanField(_("the judge played in this game"), default=False)
    criterion = models.CharField(_("criterion"), max_length=20, choices=Criterion)
    score = models.PositiveSmallIntegerField(_("score"), null=True)
    quotes = models.JSONField(_("quotes"), default=list)
    reason = models.TextField(_("reason"), blank=True)
    void = models.CharField(_("void because"), max_length=20, choices=Void, blank=True)
    given_at = models.DateTimeField(auto_now=True)

    class Meta:
        verbose_name = _("debate score")
        verbose_name_plural = _("debate scores")
        constraints = [
            models.UniqueConstraint(
                fields=["player", "judge", "criterion"], name="debate_score_once"
            )
        ]

    def __str__(self) -> str:
        return f"{self.player}: {self.get_criterion_display()}"

    @property
    def judge_name(self) -> str:
        return str(self.judge or _("an unnamed language model"))
