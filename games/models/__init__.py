from games.models.game import Game, Player
from games.models.sealed import Belief, Event, SealedLog

__all__ = ["Belief", "Event", "Game", "Player", "SealedLog"]
