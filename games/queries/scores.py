from typing import Any

from games.models import Game, Score
from games.werewolf.scoring.columns import SCORER_VERSION


def scores_of(game: Game) -> dict[str, Any]:
    """A finished game's score document: the stored one, unless it is missing or out of date."""
    from games.werewolf.scoring.scorecard import Scorecard  # Listing games needs no scorer.

    game = game.as_played
    stored = Score.objects.filter(game=game, scorer_version=SCORER_VERSION).first()
    return dict(stored.document) if stored else Scorecard(game.log).document()


def outdated_games() -> list[str]:
    """The ids of the games whose stored scores are another scorer's."""
    outdated = Score.objects.exclude(scorer_version=SCORER_VERSION)
    return list(outdated.values_list("pk", flat=True))


def games_to_score(*, missing: bool = False) -> list[str]:
    """The ids of the finished games, or of those that this scorer has not scored."""
    games = Game.objects.filter(kind=Game.Kind.WEREWOLF, status=Game.Status.FINISHED)
    if missing:
        games = games.exclude(score__scorer_version=SCORER_VERSION)
    return list(games.order_by("created_at").values_list("pk", flat=True))
