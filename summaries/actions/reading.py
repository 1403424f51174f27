from games.models import Game
from games.werewolf.mistakes import Assertion, find_mistakes
from games.work import Work
from summaries.models.mistakes import FoundMistake, Reading


def store_mistakes(game: Game, work: Work) -> None:
    """Find the game's mistakes again, with what its reader found, if it had one. Asks nobody."""
    stored = Reading.objects.filter(game=game).first()
    assertions = map(Assertion.model_validate, stored.assertions if stored else ())
    players = {player.seat: player for player in game.players.all()}
    rows = [FoundMistake.of(players[m.seat], m) for m in find_mistakes(game.log, assertions)]
    with work.saving():
        Reading.objects.get_or_create(game=game)
        FoundMistake.objects.filter(player__game=game).delete()
        FoundMistake.objects.bulk_create(rows)
