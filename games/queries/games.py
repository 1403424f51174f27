from games.core.errors import WolfcastError
from games.core.records import printable
from games.models import Game


def get_game(game_id: str) -> Game:
    game = Game.objects.filter(id=printable(game_id)).first()
    if game is None:
        raise WolfcastError(f"there is no game with the id {game_id!r}")
    return game
