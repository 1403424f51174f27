from functools import cache

import pytest

from games.actions.rating import refit_standings
from games.actions.scoring import score_game
from games.actions.tournaments import save_tournament
from games.queries.boards import find_board
from games.werewolf.tournaments.spec import Spec
from games.work import Work
from tests.support.bots import bot_game
from tests.support.partners import Api, new_key


@pytest.fixture(scope="session")
def game_log():
    @cache
    def play(seed=1, language="en"):
        return bot_game("quick-6", seed, language, ("bot", "bot/random"))

    return play


@pytest.fixture
def api(db):
    return Api(new_key())


@pytest.fixture
def hold_tournament():
    """Makes a tournament of matches that exist already, and fits its standings."""

    def hold(name, matches):
        spec = Spec(name=name, models=("bot", "bot/random"), games=4, board="quick-6")
        tournament = save_tournament(spec, find_board("quick-6"))
        for number, match in enumerate(matches, 1):
            score_game(match.game, Work())
            tournament.fixtures.filter(number=number).update(game=match.game, drama=1)
        refit_standings(Work())
        return tournament

    return hold
