import pytest

from tests.support.bots import bot_game
from tests.support.matches import published


@pytest.fixture
def match(db):
    return published(bot_game("quick-6"), audio=True)
