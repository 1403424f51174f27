from games.models import evolution, scores, standings  # noqa: F401
from games.models.answer import StoredAnswer
from games.models.calls import Budget, ModelCall
from games.models.contestant import Contestant
from games.models.game import Game, Player
from games.models.playbooks import Playbook
from games.models.sealed import Belief, Event, SealedLog

__all__ = [
    "Belief",
    "Budget",
    "Contestant",
    "Event",
    "Game",
    "ModelCall",
    "Playbook",
    "Player",
    "SealedLog",
    "StoredAnswer",
]
