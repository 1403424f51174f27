from django.db.models import QuerySet

from games.models import Game
from games.werewolf.rules.decisions import Answer
from games.werewolf.rules.engine import Engine
from games.werewolf.rules.log import Setup


def unfinished_games() -> QuerySet[Game]:
    return Game.objects.exclude(status=Game.Status.FINISHED).order_by("created_at")


def replayed(game: Game) -> Engine:
    """The engine of a played game, with every stored answer given."""
    engine = Engine(Setup.model_validate(game.setup))
    engine.replay(
        (row.step, row.seat, Answer.model_validate(row.answer)) for row in game.answers.all()
    )
    return engine
