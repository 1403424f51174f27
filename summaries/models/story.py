from typing import Any, Self

from django.db import models
from django.utils.translation import gettext_lazy as _

from games.models import Game
from summaries.story import Line, Story


class Summary(models.Model):
    """A story as its writer left it. The verdicts on its lines decide what may be published."""

    class Author(models.TextChoices):
        FACTS = "facts", _("Built from the facts")
        MODEL = "model", _("Model")

    game = models.ForeignKey(Game, models.CASCADE, related_name="summaries")
    author = models.CharField(max_length=10, choices=Author)
    model = models.CharField(max_length=200, blank=True, help_text="The writer's model, if any.")
    document = models.JSONField()
    written_at = models.DateTimeField(auto_now=True)

    class Meta:
        verbose_name = _("summary")
        verbose_name_plural = _("summaries")
        constraints = [
            models.UniqueConstraint(fields=["game", "author", "model"], name="summary_once")
        ]

    def __str__(self) -> str:
        return self.story.title.text

    @property
    def story(self) -> Story:
        return Story.model_validate(self.document)


class Verdict(models.Model):
    """Whether the log bears a line out. It is bound to the line's key, so an edit loses it."""

    class Outcome(models.TextChoices):
        SUPPORTED = "supported", _("Supported")
        CONTRADICTED = "contradicted", _("Contradicted")
        NOT_ESTABLISHED = "not_established", _("Not established")

    class Giver(models.TextChoices):
        RULES = "rules", _("Rules")
        MODEL = "model", _("Model")
        EDITOR = "editor", _("Editor")

    # The authority from which no model is asked any more.
    FINAL = 2

    game = models.ForeignKey(Game, models.CASCADE, related_name="verdicts")
    key = models.CharField(max_length=64, help_text="A hash of the claim and its events.")
    claim = models.TextField()
    events = models.JSONField(default=list, help_text="The events that it was held against.")
    outcome = models.CharField(max_length=20, choices=Outcome)
    given_by = models.CharField(max_length=10, choices=Giver)
    giver = models.CharField(max_length=200, blank=True, help_text="Which model or editor.")
    settings = models.JSONField(default=dict, blank=True, help_text="A checker model's settings.")
    reason = models.TextField()
    given_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name = _("verdict")
        verbose_name_plural = _("verdicts")
        constraints = [
            models.UniqueConstraint(
                fields=["game", "key", "given_by", "giver"], name="verdict_once"
            )
        ]

    def __str__(self) -> str:
        return f"{self.outcome}: {self.claim}"

    @classmethod
    def on(cls, game: Game, line: Line, outcome: str, reason: str, **fields: Any) -> Self:
        """An unsaved verdict, by the rules unless `fields` say otherwise."""
        fields = {"events": list(line.events), "given_by": cls.Giver.RULES} | fields
        return cls(
            game=game, key=line.key, claim=line.text, outcome=outcome, reason=reason, **fields
        )

    @property
    def supports(self) -> bool:
        return self.outcome == self.Outcome.SUPPORTED

    @property
    def authority(self) -> int:
        """An editor's word stands above what the rules decide, and that above a model's."""
        if self.given_by == self.Giver.RULES:
            return 0 if self.outcome == self.Outcome.NOT_ESTABLISHED else self.FINAL
        return self.FINAL + 1 if self.given_by == self.Giver.EDITOR else 1


class FoundClaim(models.Model):
    """What a speech without `claims` asserts: a role, or the result of a check on a seat."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="found_claims")
    seq = models.PositiveIntegerField()
    role = models.CharField(max_length=20, blank=True)
    target = models.PositiveSmallIntegerField(null=True, blank=True)
    camp = models.CharField(max_length=10, blank=True)
    quote = models.TextField()
    model = models.CharField(
        max_length=200, blank=True, help_text="The model that found it; empty for a pattern."
    )

    class Meta:
        ordering = ["game_id", "seq", "id"]

    def __str__(self) -> str:
        return self.quote
