from django.db import models
from django.utils import timezone

from games.models.game import Game


class StoredAnswer(models.Model):
    """One seat's answer in an unfinished game. Replaying them all restores the game."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="answers", db_index=False)
    step = models.PositiveIntegerField()
    seat = models.PositiveSmallIntegerField()
    answer = models.JSONField()
    answered_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["game_id", "step", "seat"]
        constraints = [
            models.UniqueConstraint(fields=["game", "step", "seat"], name="decision_answered_once")
        ]

    def __str__(self) -> str:
        return f"seat {self.seat} at step {self.step}"
