from functools import cached_property
from typing import TYPE_CHECKING

from django.db import models
from django.urls import reverse

from games.models.game import Game
from games.models.tournaments import Tournament

# It needs NumPy, and every command loads the models.
if TYPE_CHECKING:
    from games.werewolf.tournaments.tables import KeptTable


class Round(models.Model):
    """A stretch of a tournament's schedule, with the standings as they were at its end."""

    class Stop(models.TextChoices):
        SETTLED = "settled"
        BUDGET = "budget"
        GAMES = "games"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="rounds")
    number = models.PositiveIntegerField()
    first_fixture = models.PositiveIntegerField()
    last_fixture = models.PositiveIntegerField()
    table_data = models.JSONField(help_text="Of all games up to the last, not only the round's.")
    precision = models.PositiveIntegerField(null=True, help_text="What was wanted at the time.")
    stop = models.CharField(
        max_length=10, choices=Stop, blank=True, help_text="Why a league with a precision stopped."
    )
    ended_at = models.DateTimeField()

    class Meta:
        ordering = ["tournament_id", "number"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="round_number_once")
        ]

    def __str__(self) -> str:
        return f"round {self.number} of {self.tournament}"

    def get_absolute_url(self) -> str:
        return reverse("round", args=[self.tournament.slug, self.number])

    @cached_property
    def table(self) -> "KeptTable":
        from games.werewolf.tournaments.tables import KeptTable

        return KeptTable.model_validate(self.table_data)

    def games(self, *, earlier_too: bool = False) -> models.QuerySet[Game]:
        numbers = (1 if earlier_too else self.first_fixture, self.last_fixture)
        played = self.tournament.fixtures.filter(number__range=numbers)
        return Game.objects.filter(pk__in=played.values("game"))
