"""The demo's games of bots, its tournament and its editor."""

import secrets
from collections.abc import Iterator

from django.conf import settings
from django.contrib.auth.models import User

from games.actions.playing import advance_game, start_game
from games.actions.tournaments import save_tournament
from games.core.languages import Language
from games.models import Game
from games.models.tournaments import Tournament
from games.werewolf.agents.bots import BOT_MODELS
from games.werewolf.rules.board import builtin_boards
from games.werewolf.tournaments.spec import Spec
from games.work import Work

EDITOR = "editor"
# Board and seed. The last one is played in the other language.
_MATCHES = [
    ("standard-9", 1),
    ("quick-6", 2),
    ("wolf-king-12", 3),
    ("standard-9", 4),
    ("idiot-12", 5),
    ("quick-6", 6),
]


def other_than(language: Language) -> Language:
    return "zh" if language == "en" else "en"


def demo_games(language: Language) -> Iterator[Game]:
    for board, seed in _MATCHES:
        spoken = other_than(language) if (board, seed) == _MATCHES[-1] else language
        known = Game.objects.filter(
            origin=Game.Origin.PLAYED, board=board, language=spoken, setup__seed=seed
        ).exclude(players__kind__in=["model", "human", "agent"])
        game = known.order_by("created_at").first() or start_game(
            builtin_boards()[board], ["bot"], language=spoken, seed=seed
        )
        if game.status != Game.Status.FINISHED:
            advance_game(game, Work())
        yield game


def demo_tournament() -> Tournament:
    """The bots' strengths against each other, so that the leaderboard has something to show."""
    spec = Spec(name="Bot cup", models=BOT_MODELS, games=48, seating="camps", seed=100)
    known = Tournament.objects.filter(name=spec.name).first()
    return known or save_tournament(spec, builtin_boards()[spec.board])


def editor_password() -> str | None:
    """Create the demo's login if need be. None if its owner has since chosen a password."""
    file = settings.WOLFCAST_HOME / "demo-password"
    user = User.objects.filter(username=EDITOR).first()
    if user is None:
        file.touch(mode=0o600)
        file.write_text(secrets.token_urlsafe(12))
        user = User.objects.create_superuser(EDITOR, password=file.read_text())
    if file.exists() and user.check_password(password := file.read_text()):
        return str(password)
    return None
