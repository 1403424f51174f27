"""The people who sat at our own tables."""

from django.db.models import QuerySet

from games.models import Game, Player


def people() -> QuerySet[Player]:
    return Player.objects.filter(kind=Player.Kind.HUMAN, game__origin=Game.Origin.PLAYED)


def unwilling_people() -> QuerySet[Player]:
    return people().exclude(person__agreed=True)
