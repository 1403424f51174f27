"""The seats of people and outside agents, and games open to spectators."""

import secrets

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.models import Game, Player

TURN_SECONDS, SHORTEST_TURN, LONGEST_TURN = 90, 30, 3600
LONGEST_NAME = 24
TOKEN_LENGTH = 32


def new_token() -> str:
    return secrets.token_urlsafe(24)


class LiveTable(models.Model):
    """What a game needs for people to play in it or to watch it."""

    game = models.OneToOneField(
        Game, models.CASCADE, primary_key=True, related_name="live_table", verbose_name=_("game")
    )
    open_to_spectators = models.BooleanField(
        _("open to spectators"),
        default=False,
        help_text=_("They see public events only. Every person at the table has to agree."),
    )
    turn_seconds = models.PositiveSmallIntegerField(
        _("seconds for a speech"),
        default=TURN_SECONDS,
        validators=[MinValueValidator(SHORTEST_TURN), MaxValueValidator(LONGEST_TURN)],
        help_text=_("The other time limits follow from it. It is fixed once the game begins."),
    )
    starts_at = models.DateTimeField(null=True, help_text="Empty until a person has sat down.")
    steady_from = models.DateTimeField(null=True, help_text="See games.live.pace.Pace.")
    visitor = models.CharField(
        max_length=64, blank=True, help_text="A keyed hash of the address that took an open seat."
    )

    class Meta:
        verbose_name = _("live table")
        verbose_name_plural = _("live tables")

    def __str__(self) -> str:
        return str(self.pk)

    def spectators_path(self) -> str:
        return reverse("live-game", args=[self.pk])


class Seat(models.Model):
    """Whoever has a person's token plays the seat. An outside agent's needs its secret too."""

    table = models.ForeignKey(LiveTable, models.CASCADE, related_name="seats")
    player = models.OneToOneField(Player, models.CASCADE, related_name="person")
    token = models.CharField(max_length=TOKEN_LENGTH, unique=True, default=new_token)
    joined = models.BooleanField(default=False)
    name = models.CharField(_("name"), max_length=LONGEST_NAME, blank=True)
    agreed = models.BooleanField(default=False, help_text="To be watched, published and named.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"a seat in game {self.table_id}"

    def get_absolute_url(self) -> str:
        return reverse("seat", args=[self.token])

    @property
    def is_agents(self) -> bool:
        return self.player.kind == Player.Kind.AGENT


class ChosenName(Seat):
    """A seat as editors see it, with permissions that open neither its link nor its role."""

    class Meta:
        proxy = True
        default_permissions = ("view", "change")
        verbose_name = _("visitor's name")
        verbose_name_plural = _("visitors' names")

    def __str__(self) -> str:
        return self.name
