from games.models import Game, Score, SeatScore
from games.werewolf.scoring.columns import SCORER_VERSION
from games.werewolf.scoring.scorecard import Scorecard
from games.work import Work


def score_game(game: Game, work: Work) -> Score:
    """Score a finished game from its log, replacing any scores that it has."""
    card = Scorecard(game.log)
    fields = {"scorer_version": SCORER_VERSION, "document": card.document()}
    players = {player.seat: player for player in game.players.all()}
    seats = [SeatScore(player=players[seat.player.seat], **seat.row) for seat in card.seats]
    with work.saving():
        score, _ = Score.objects.update_or_create(game=game, defaults=fields)
        score.seats.all().delete()
        for seat in seats:
            seat.score = score
        SeatScore.objects.bulk_create(seats)
    return score
