"""A league with a wanted precision plays the pairs whose order is least sure, until none is."""

from games.ratings.differences import Knowledge
from games.ratings.results import Result
from games.werewolf.rules.board import Board
from games.werewolf.rules.roles import camp_of
from games.werewolf.tournaments.schedules import Lineup, Seating, schedule

# A pair plays a deal both ways.
GAMES_A_DEAL = 2


def games_between_looks(models: int, played: int) -> int:
    """A twentieth more each time: few fits, and few games beyond the last that was needed."""
    return max(2 * models, played // 20)


def is_settled(knowledge: Knowledge, precision: int) -> bool:
    return all(pair.doubt(precision) <= 0 for pair in knowledge.differences())


def least_sure(
    board: Board, knowledge: Knowledge, precision: int, games: int, seating: Seating, seed: int
) -> list[Lineup]:
    """Up to so many games, on new deals from `seed` on. `knowledge` then expects them."""
    lineups: list[Lineup] = []
    for deal in range(games // GAMES_A_DEAL):
        pair = max(knowledge.differences(), key=lambda pair: pair.doubt(precision))
        if pair.doubt(precision) <= 0:
            break
        duel = schedule(board, (pair.ahead, pair.behind), GAMES_A_DEAL, seating, seed + deal)
        knowledge.expect(result_of(board, lineup, 0.5) for lineup in duel)
        lineups += duel
    return lineups


def result_of(board: Board, lineup: Lineup, outcome: float) -> Result:
    seats = list(zip(lineup.models, map(camp_of, board.deal(lineup.seed)), strict=True))
    village, wolves = (tuple(n for n, at in seats if at == camp) for camp in ("village", "wolves"))
    return Result(board.name, village, wolves, outcome)
