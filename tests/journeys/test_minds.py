from playwright.sync_api import expect

from tests.support.bots import bot_game
from tests.support.browser import assert_accessible, assert_fits
from tests.support.matches import published


def test_a_visitor_steps_through_the_minds_and_opens_a_seat(transactional_db, visit):
    match = published(bot_game("quick-6"))
    page = visit(f"/matches/{match.pk}/minds/?step=3", phone=True)
    page.get_by_role("button", name="Next step").click()
    expect(page.locator(".step")).to_have_attribute("data-number", "4")
    page.wait_for_url("**/minds/?step=4")

    expect(page.get_by_text("Tap or click a cell")).to_be_visible()
    expect(page.locator(".grid .score-name").first).to_be_visible()
    expect(page.locator(".grid .fresh small").first).to_contain_text("Night 1")
    assert page.locator(".grid .cell").first.bounding_box()["width"] >= 44
    page.locator(".grid .cell").first.click()
    expect(page.get_by_role("status")).to_contain_text("In truth:")
    assert_fits(page)
    assert_accessible(page)

    page.locator(".score-table .score-seat").first.click()
    expect(page.get_by_role("heading", level=1)).to_have_text("bot · Bot Aspen")
    page.locator("#first_order summary").click()
    assert_fits(page)
    assert_accessible(page)

    page.locator("#first_order .event-link").last.click()
    page.wait_for_url(f"**/matches/{match.pk}/#event-*")
    expect(page.locator(".player.ready .time-now")).not_to_have_text("0:00")
