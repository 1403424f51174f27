import pytest
from playwright.sync_api import expect

from tests.support.bots import bot_game
from tests.support.browser import browser, visit  # noqa: F401
from tests.support.matches import published


@pytest.fixture
def match(transactional_db):
    return published(bot_game(), audio=True)


@pytest.fixture
def watch(visit):  # noqa: F811
    """Opens a match's page, and waits for its player."""

    def open_match(match, suffix="", **options):
        page = visit(match.get_absolute_url() + suffix, **options)
        expect(page.locator(".player.ready")).to_be_visible()
        return page

    return open_match
