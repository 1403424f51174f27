from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy as _

from games.models.game import Player
from games.models.tournaments import Tournament
from games.ratings.results import SETTLED_GAMES

# They need NumPy, and every command loads the models.
if TYPE_CHECKING:
    from games.werewolf.scoring.pooling import Pooled
    from games.werewolf.scoring.profiles import Profile


class Pool(models.TextChoices):
    """Every game is in one of these, and each has standings of its own."""

    MODELS = "models", _("Models")
    BOTS = "bots", _("Bots")
    PEOPLE = "people", _("People")
    IMPORTS = "imports", _("Imported games")


class Season(models.Model):
    """The games of some tournaments, or between two days (both included), or both at once."""

    name = models.CharField(_("name"), max_length=100)
    slug = models.SlugField(_("address"), unique=True, allow_unicode=True)
    tournaments = models.ManyToManyField(
        Tournament,
        blank=True,
        related_name="seasons",
        limit_choices_to={"evolution": None},
        verbose_name=_("tournaments"),
        help_text=_("If you choose any, only their games count, and the days may be left empty."),
    )
    first_day = models.DateField(_("first day"), null=True, blank=True)
    last_day = models.DateField(_("last day"), null=True, blank=True)

    class Meta:
        ordering = [models.F("first_day").desc(nulls_first=True), "-pk"]
        verbose_name = _("season")
        verbose_name_plural = _("seasons")

    def __str__(self) -> str:
        return self.name

    def spans(self, day: date) -> bool:
        return (self.first_day or date.min) <= day <= (self.last_day or date.max)

    def clean(self) -> None:
        if self.first_day and self.last_day and self.last_day < self.first_day:
            raise ValidationError({"last_day": _("A season cannot end before it begins.")})


class Standings(models.Model):
    """One fit: of a tournament, or of a pool. A filter that is empty means all."""

    pool = models.CharField(max_length=10, choices=Pool, blank=True)
    board = models.CharField(max_length=60, blank=True)
    language = models.CharField(max_length=30, blank=True)
    edition = models.CharField(max_length=10, blank=True)
    season = models.ForeignKey(Season, models.CASCADE, null=True, related_name="standings")
    tournament = models.OneToOneField(
        Tournament, models.CASCADE, null=True, related_name="standings"
    )
    digest = models.CharField(max_length=64, help_text="Of all that went into the fit.")
    games = models.PositiveIntegerField(help_text="The rated ones.")
    unrated_games = models.PositiveIntegerField()
    advantages = models.JSONField(help_text="The village's, by board.")
    scorer_versions = models.JSONField()
    editions = models.JSONField(default=list, help_text="Of its games' prompts.")
    earlier_round = models.ForeignKey("Round", models.SET_NULL, null=True, related_name="+")
    earlier_ranks = models.JSONField(null=True, help_text="A pool's, by key, as that round ended.")
    fitted_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"standings of {self.tournament or self.pool}"


class Standing(models.Model):
    """One row. Whoever has met nobody but itself has no rating and no rank."""

    standings = models.ForeignKey(Standings, models.CASCADE, related_name="rows", db_index=False)
    key = models.CharField(max_length=80)
    name = models.CharField(max_length=200)
    model = models.CharField(max_length=200, blank=True)
    kind = models.CharField(max_length=10, choices=Player.Kind)
    lookup = models.JSONField(help_text="The filter that finds its players.")

    rating = models.FloatField(null=True)
    rating_low = models.FloatField(null=True)
    rating_high = models.FloatField(null=True)
    rank = models.PositiveIntegerField(null=True)
    best_rank = models.PositiveIntegerField(null=True)
    worst_rank = models.PositiveIntegerField(null=True)
    elo = models.FloatField(null=True)
    games = models.PositiveIntegerField()
    contested_games = models.PositiveIntegerField(default=0)
    unrated_games = models.PositiveIntegerField()
    editions = models.JSONField(default=list, help_text="Of its games' prompts.")
    cost = models.FloatField(null=True, help_text="US dollars for one seat of one game.")
    pooled_data = models.JSONField()
    profile_data = models.JSONField()

    class Meta:
        ordering = [models.F("rank").asc(nulls_last=True), "-games", "key"]
        constraints = [models.UniqueConstraint(fields=["standings", "key"], name="standing_once")]

    def __str__(self) -> str:
        return self.name

    @property
    def provisional(self) -> bool:
        return self.contested_games < SETTLED_GAMES

    @cached_property
    def pooled(self) -> "Pooled":
        from games.werewolf.scoring.pooling import POOLED

        return POOLED.validate_python(self.pooled_data)

    @cached_property
    def profile(self) -> "Profile":
        from games.werewolf.scoring.profiles import Profile

        return Profile.model_validate(self.profile_data)

    def players(self) -> models.QuerySet[Player]:
        return Player.objects.filter(**self.lookup)
