from games.core.errors import WolfcastError
from games.core.records import printable
from games.models import Game


def get_game(game_id: str) -> Game:
    if game := Game.with_editions.filter(id=printable(game_id)).first():
        return game
    raise WolfcastError(f"there is no game with the id {game_id!r}")
