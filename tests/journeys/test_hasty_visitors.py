"""A visitor reloads, opens a second tab, loses the network and holds a phone."""

import re

import pytest
from playwright.sync_api import expect

from arena.presentation.replay import replay_of
from games.werewolf.rules.roles import camp_of
from tests.support.bots import bot_game
from tests.support.browser import audio_time, seek
from tests.support.matches import published

SMALLEST_LABEL = """() => Math.min(...[...document.querySelectorAll(
    ".seat-name, .seat-role, .seat-note, .seat-number, .curve-label"
)].map((label) => parseFloat(getComputedStyle(label).fontSize)))"""
CUT_NAMES = """() => [...document.querySelectorAll(".seat-name")]
    .filter((n) => n.scrollWidth > n.clientWidth || n.scrollHeight > n.clientHeight + 4)
    .map((n) => n.textContent)"""


def reload(page):
    page.reload()
    page.locator(".player.ready").wait_for()


def test_guesses_outlast_a_reload_and_a_second_tab(watch, match):
    wolves = [seat for seat, role in match.game.log.roles.items() if camp_of(role) == "wolves"]
    page = watch(match)
    switch = page.get_by_role("switch")
    switch.click()
    expect(switch).not_to_be_checked()
    page.locator(f'.seat[data-seat="{wolves[0]}"]').click()
    other = page.context.new_page()
    other.goto(page.url)
    other.locator(f'.seat[data-seat="{wolves[1]}"]').click()
    expect(page.locator('.seat[aria-pressed="true"]')).to_have_count(2)

    reload(page)
    seek(page, match.live.recording.duration)
    expect(page.locator(".guess-verdict")).to_contain_text("You found 2 of 3 wolves.")
    switch.click()
    expect(switch).to_be_checked()


def test_a_reload_keeps_the_place_after_a_link_and_in_highlights(watch, match):
    cue = match.live.recording.timeline.cues[80]
    page = watch(match, "?t=30")
    page.get_by_text("Share", exact=True).click()
    page.get_by_label("Start at the current time").check()
    seek(page, cue.start + 0.1)
    link = re.compile(rf"\?t={int(cue.start + 0.1)}$")
    expect(page.get_by_label("Link", exact=True)).to_have_value(link)
    expect(page.get_by_label("Embed")).to_have_value(re.compile('width="100%"'))
    reload(page)
    assert audio_time(page) == pytest.approx(cue.start, abs=0.01)

    last = replay_of(match.live).highlights[-1]["start"]
    page.get_by_role("button", name="Highlights only").click()
    seek(page, last + 0.1)
    reload(page)
    assert page.url.endswith("view=highlights")
    assert audio_time(page) >= last - 0.01


def test_lost_audio_is_tried_again_and_joins_where_the_replay_is(watch, match):
    page = watch(match, tolerate="ERR_FAILED")
    page.route("**/audio.mp3*", lambda route: route.abort())
    reload(page)
    expect(page.get_by_text("Trying again")).to_be_visible()
    seek(page, 100)
    page.keyboard.press("k")

    page.unroute("**/audio.mp3*")
    expect(page.get_by_text("Trying again")).to_be_hidden()
    assert 100 <= audio_time(page) < 130
    assert not page.locator("audio").evaluate("audio => audio.paused")


def test_twelve_long_names_are_whole_and_legible_on_a_phone(watch, transactional_db):
    log = bot_game("idiot-12")
    names = ["claude-sonnet-4-5", "gemini-2.5-flash-lite", "DeepSeek-R1-0528", "通义千问 Max"]
    players = [p.model_copy(update={"name": f"{names[p.seat % 4]} {p.seat}"}) for p in log.players]
    match = published(log.model_copy(update={"players": tuple(players)}))
    page = watch(match, "?t=200", phone=True)
    assert page.evaluate(CUT_NAMES) == []
    assert page.evaluate(SMALLEST_LABEL) >= 12
