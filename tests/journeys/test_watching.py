"""A visitor watches a match."""

from playwright.sync_api import expect

from tests.support.bots import bot_game
from tests.support.browser import assert_accessible
from tests.support.matches import published


def audio_time(page):
    return page.evaluate("document.querySelector('audio').currentTime")


def test_a_visitor_plays_a_match_clicks_a_marker_and_sees_that_event(visit):
    match = published(bot_game(), audio=True)
    timeline, story = match.live.recording.timeline, match.live.story
    highlight = next(h for h in story.highlights if match.game.log.event(h.seq).type == "speech")
    speech = match.game.log.event(highlight.seq)
    page = visit("/")

    page.get_by_role("link", name=story.title.text).click()
    page.get_by_role("button", name="Start the replay").click()
    expect(page.locator(".caption-text")).to_have_text(timeline.cues[1].text)
    assert audio_time(page) > timeline.cues[0].end

    marker = page.locator(".markers").get_by_role("button", name=highlight.caption.text)
    marker.hover()
    expect(page.locator(".preview")).to_contain_text(highlight.caption.text)
    marker.click()

    words = next(cue for cue in timeline.cues if cue.seq == speech.seq and cue.seat)
    expect(page.locator(".caption-text")).to_have_text(words.text)
    page.keyboard.press("k")
    expect(page.locator(".seat.lit")).to_have_attribute("data-seat", str(speech.seat))
    expect(page.locator(".mind-thoughts")).to_have_text(speech.reasoning)
    assert timeline.start_of(speech.seq) < audio_time(page) < timeline.end_of(speech.seq)
    assert_accessible(page)
