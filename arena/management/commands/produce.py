from typing import Any

from django.core.management.base import CommandParser

from arena.management.game_command import GameCommand
from arena.pipeline.registry import plan
from games.core.errors import WolfcastError
from games.models import Game
from games.queries.games import get_game


class Command(GameCommand):
    help = "Make a game's match page: its story and its audio. Without --publish it stays a draft."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("id", metavar="ID", help="the game's id")
        self.add_game_arguments(parser)

    def handle(self, *, id: str, publish: bool, **options: Any) -> None:
        game = get_game(id)
        if game.status != Game.Status.FINISHED:
            raise WolfcastError(f"game {id} is not finished: `wolfcast resume {id}` plays it on")
        self.run_stages(game, plan(produce=True, publish=publish))
