from games.models.answer import StoredAnswer
from games.models.calls import Budget, ModelCall
from games.models.contestant import Contestant
from games.models.evolution import Evolution, Generation
from games.models.game import Game, Player
from games.models.playbooks import Playbook
from games.models.rounds import Round
from games.models.scores import Score, SeatScore
from games.models.sealed import Belief, Event, Sealed, SealedLog
from games.models.standings import Season, Standing, Standings
from games.models.tournaments import Fixture, Tournament
from games.models.translation import Translation

__all__ = [
    "Belief",
    "Budget",
    "Contestant",
    "Event",
    "Evolution",
    "Fixture",
    "Game",
    "Generation",
    "ModelCall",
    "Playbook",
    "Player",
    "Round",
    "Score",
    "Sealed",
    "SealedLog",
    "Season",
    "SeatScore",
    "Standing",
    "Standings",
    "StoredAnswer",
    "Tournament",
    "Translation",
]
