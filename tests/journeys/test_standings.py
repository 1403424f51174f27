"""From the leaderboard to a game's record, on a phone."""

from playwright.sync_api import expect

from games.actions.rating import refit_standings
from games.actions.scoring import score_game
from games.work import Work
from tests.support.bots import bot_game
from tests.support.browser import assert_accessible, assert_fits
from tests.support.matches import published


def test_a_sorted_column_stays_in_sight_and_its_figure_leads_to_a_record(visit, transactional_db):
    match = published(bot_game("quick-6", 1, "en", ("bot", "bot/random")))
    score_game(match.game, Work())
    refit_standings(Work())
    page = visit("/leaderboard/", phone=True)

    page.get_by_role("link", name="Game depth").tap()
    page.wait_for_url("**/?sort=depth")
    figure = page.locator('td[data-column="depth"] a').first
    figure.evaluate("link => window.scrollBy(0, link.getBoundingClientRect().top - 200)")
    expect(figure).to_be_in_viewport(ratio=1)
    assert_accessible(page)

    shown = figure.inner_text()
    figure.tap()
    expect(page.locator(".recount b")).to_have_text(shown)
    assert_fits(page)
    assert_accessible(page)

    page.get_by_role("link", name=match.pk).tap()
    expect(page.locator("#event-1")).to_be_attached()
    assert_fits(page)
    assert_accessible(page)
