"""What was found in a game's reasoning, kept so that a model's page needs no logs."""

from dataclasses import fields

from django.db import models

from games.core.mistakes import Mistake
from games.models import Game, Player


class Reading(models.Model):
    """A game that was looked through for mistakes, whether or not it had any."""

    game = models.OneToOneField(Game, models.CASCADE, related_name="reading")
    reader = models.CharField(
        max_length=200, blank=True, help_text="The reader's model; empty where only code looked."
    )
    assertions = models.JSONField(default=list, help_text="What the reader found in the words.")
    read_at = models.DateTimeField(auto_now=True, db_index=True)

    def __str__(self) -> str:
        return f"{self.game_id}: {self.reader or 'code'}"


class FoundMistake(models.Model):
    """A `Mistake`, field for field."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="mistakes")
    kind = models.CharField(max_length=30)
    seq = models.PositiveIntegerField()
    quote = models.TextField(blank=True)
    against = models.JSONField(default=list)
    standing = models.CharField(max_length=20)
    said_in = models.CharField(max_length=10)
    target = models.PositiveSmallIntegerField(null=True, blank=True)
    topic = models.CharField(max_length=20, blank=True)
    stated = models.CharField(max_length=40, blank=True)
    known = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"{self.player}: {self.kind}"

    @classmethod
    def of(cls, player: Player, mistake: Mistake) -> "FoundMistake":
        return cls(player=player, **{name: getattr(mistake, name) for name in _SHARED})

    @property
    def mistake(self) -> Mistake:
        shared = {name: getattr(self, name) for name in _SHARED}
        return Mistake(seat=self.player.seat, **shared | {"against": tuple(self.against)})


_SHARED = [field.name for field in fields(Mistake) if field.name != "seat"]
