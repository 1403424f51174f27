"""A hasty operator starts a game and a key, and stops the game."""

import pytest
from playwright.sync_api import expect

from arena.partners.models import ApiKey, Partner
from games.models import Contestant, Game
from tests.support.browser import assert_fits
from tests.support.desk import PASSWORD, staff
from tests.support.partners import Api

# The second click comes while the first request is on its way.
DOUBLE_CLICK = "button => { button.click(); setTimeout(() => button.click(), 25); }"


@pytest.mark.django_db(transaction=True)
def test_double_clicks_and_reloads_do_nothing_twice(visit):
    Contestant.objects.create(name="Ada", model="openai/ada")
    partner = Partner.objects.create(name="Acme")
    page = visit("/admin/games/game/add/", phone=True)
    page.locator("[name=username]").fill(staff("operator").username)
    page.locator("[name=password]").fill(PASSWORD)
    page.keyboard.press("Enter")

    page.get_by_label("Ada").check()
    page.get_by_role("button", name="Start a game").evaluate(DOUBLE_CLICK)
    page.get_by_role("button", name="Stop", exact=True).click()
    expect(page.get_by_text("Stopped by operator", exact=True)).to_be_visible()
    assert Game.objects.count() == 1
    assert_fits(page)

    page.goto("/admin/arena/apikey/add/")
    page.locator("[name=partner]").select_option(str(partner.pk))
    page.locator("[name=name]").fill("site")
    page.locator("[name=_save]").evaluate(DOUBLE_CLICK)
    secret = page.locator("#secret").input_value()
    page.reload()
    expect(page.locator("#secret")).to_have_value(secret)
    assert ApiKey.objects.count() == 1
    assert Api(secret).get("matches/").status_code == 200
