"""Whether the people who played a game have agreed to its being shown."""

from django.db.models import QuerySet

from games.models import Game, Player


def everyone_agreed(game: Game) -> bool:
    """Whether the game may be shown to the public. True if no person played it here."""
    return not unwilling_people().filter(game=game).exists()


def people() -> QuerySet[Player]:
    return Player.objects.filter(kind=Player.Kind.HUMAN, game__origin=Game.Origin.PLAYED)


def unwilling_people() -> QuerySet[Player]:
    return people().exclude(person__agreed=True)
