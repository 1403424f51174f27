from functools import cached_property

from django.db import models
from django.utils.translation import gettext_lazy as _

from games.models.calls import Budget
from games.models.game import Game
from games.werewolf.rules.board import Board
from games.werewolf.tournaments.spec import Spec


class Tournament(models.Model):
    slug = models.SlugField(_("address"), max_length=120, unique=True, allow_unicode=True)
    name = models.CharField(_("name"), max_length=100)
    spec_data = models.JSONField(editable=False)
    board_data = models.JSONField(editable=False, help_text="A board's file may change or go.")
    budget = models.ForeignKey(Budget, models.PROTECT, null=True, editable=False, related_name="+")
    evolution = models.ForeignKey(
        "Evolution",
        models.CASCADE,
        null=True,
        editable=False,
        related_name="tournaments",
        help_text="Set for a generation's practice or trial, which has no page or standings.",
    )
    challengers = models.JSONField(
        default=dict, editable=False, help_text="For each that joined later, the games before it."
    )
    public_records = models.BooleanField(
        _("public records"), default=False, db_default=False, editable=False
    )
    created_at = models.DateTimeField(_("created"), auto_now_add=True)

    class Meta:
        ordering = ["-created_at"]
        verbose_name = _("tournament")
        verbose_name_plural = _("tournaments")

    def __str__(self) -> str:
        return self.name

    @cached_property
    def spec(self) -> Spec:
        return Spec.model_validate(self.spec_data)

    @cached_property
    def board(self) -> Board:
        return Board.model_validate(self.board_data)

    def round_numbers(self) -> list[int]:
        return list(self.rounds.values_list("number", flat=True))


class Fixture(models.Model):
    """One game of a tournament's schedule."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="fixtures")
    number = models.PositiveIntegerField()
    seed = models.BigIntegerField()
    lineup = models.JSONField(help_text="A contestant's or a bot's name for each seat.")
    # Bots play the same deal the same way, so two tournaments can share a game.
    game = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="fixtures")
    drama = models.FloatField(null=True, help_text="Empty until the game is played and scored.")

    class Meta:
        ordering = ["tournament_id", "number"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="fixture_number_once")
        ]

    def __str__(self) -> str:
        return f"game {self.number} of {self.tournament}"
