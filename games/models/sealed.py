"""A finished log, and the rows that make it queryable. Written once, never changed."""

from typing import Any, NoReturn, TypeVar

from django.db import models

from games.core.errors import WolfcastError
from games.models.game import Game

M = TypeVar("M", bound=models.Model)


class SealedError(WolfcastError):
    def __init__(self) -> None:
        super().__init__("a finished log cannot be changed; it goes only when its game is deleted")


class SealedQuerySet(models.QuerySet[M]):
    def update(self, **kwargs: Any) -> NoReturn:
        raise SealedError

    def delete(self) -> NoReturn:
        raise SealedError

    # As on Django's own delete(): the manager must not offer it.
    delete.queryset_only = True  # type: ignore[attr-defined]


class Sealed(models.Model):
    objects = SealedQuerySet.as_manager()

    class Meta:
        abstract = True

    def save(self, **kwargs: Any) -> None:
        if not self._state.adding:
            raise SealedError
        super().save(**{**kwargs, "force_insert": True})

    def delete(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise SealedError


class SealedLog(Sealed):
    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="sealed")
    # Text, not JSON: PostgreSQL's jsonb would reorder the keys.
    document = models.TextField()

    def __str__(self) -> str:
        return f"log of {self.game_id}"


class Event(Sealed):
    game = models.ForeignKey(Game, models.CASCADE, related_name="events", db_index=False)
    seq = models.PositiveIntegerField()
    round = models.PositiveSmallIntegerField()
    phase = models.CharField(max_length=5)
    type = models.CharField(max_length=20)
    public = models.BooleanField()
    step = models.PositiveIntegerField(null=True)
    seat = models.PositiveSmallIntegerField(null=True)
    target = models.PositiveSmallIntegerField(null=True)
    kind = models.CharField(max_length=20, blank=True, help_text="Its kind, cause or result.")
    text = models.TextField(blank=True)
    fault = models.CharField(max_length=20, blank=True)

    class Meta:
        ordering = ["game_id", "seq"]
        constraints = [models.UniqueConstraint(fields=["game", "seq"], name="event_seq_once")]

    def __str__(self) -> str:
        return f"{self.seq}. {self.type}"


class Belief(Sealed):
    """What the seat that decided an event believed about one other seat."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="beliefs")
    about = models.PositiveSmallIntegerField()
    camp = models.CharField(max_length=10)
    role = models.CharField(max_length=20)
    confidence = models.FloatField(null=True)
    sees_me_as_camp = models.CharField(max_length=10)
    sees_me_as_role = models.CharField(max_length=20)

    def __str__(self) -> str:
        return f"seat {self.about} is {self.role}"
