"""A visitor is offered the episode first."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, audio_time, seek
from tests.support.matches import add_episode_tone


def plays(page, name):
    expect(page.locator("audio")).to_have_attribute("src", re.compile(name))


def test_the_episode_comes_first_and_leads_to_the_same_event_in_full(watch, match):
    episode, full = add_episode_tone(match).timeline, match.live.recording.timeline
    turns = [each for each in episode.timed_sections() if each[0].kind in ("turn", "result")]
    page = watch(match)
    plays(page, "episode.mp3")
    expect(page.locator(".marker")).to_have_count(len(turns))
    page.locator(".marker").nth(1).click()
    assert audio_time(page) == pytest.approx(turns[1][1], abs=0.01)

    # The night's dead are logged by day, and told by night.
    *_, dawn = next(each for each in turns if each[0].title == "Night 2")
    seek(page, dawn - 0.1)
    expect(page.locator(".scene-title")).to_contain_text("Night 2")

    thought = next(cue for cue in episode.cues if cue.thought)
    seek(page, thought.start + 0.1)
    expect(page.locator(".caption")).to_contain_text(f"Private thoughtSeat {thought.seat}")
    assert_accessible(page)

    said = next(cue for cue in reversed(episode.cues) if cue.seat and not cue.thought)
    seek(page, said.start + 0.1)
    page.reload()
    expect(page.locator(".caption-text")).to_have_text(said.text)
    page.get_by_role("button", name="Full replay").dblclick()
    plays(page, "audio.mp3")
    assert full.start_of(said.seq) - 0.01 <= audio_time(page) < full.end_of(said.seq)
    expect(page.locator(".caption-text")).to_have_text(said.text)
    assert page.url.endswith("?view=full")

    page.get_by_role("button", name="Episode").click()
    assert audio_time(page) == pytest.approx(said.start, abs=0.01)
    # Where the episode stands would tell a guesser how the game goes.
    page.get_by_role("switch").click()
    assert audio_time(page) == 0


def test_the_full_replay_begins_at_its_start_after_a_finished_episode(watch, match):
    episode = add_episode_tone(match)
    page = watch(match)
    seek(page, episode.duration)
    page.get_by_role("button", name=re.compile(r"Full replay \d")).click()
    plays(page, "audio.mp3")
    assert audio_time(page) == 0

    # A summary's link, opened in a new tab from the episode.
    tab = page.context.new_page()
    tab.goto(f"{match.get_absolute_url()}?view=episode#event-20")
    plays(tab, "audio.mp3")
    tab.locator(".player.ready").wait_for()
    seek(tab, 300)
    heard = tab.locator(".caption-text").text_content()
    tab.reload()
    expect(tab.locator(".caption-text")).to_have_text(heard)


def test_the_story_has_the_times_of_whatever_plays(watch, match):
    episode = add_episode_tone(match).timeline
    page = watch(match)
    link = page.locator(".moments a").last
    seq, stamp = int(link.get_attribute("data-seq")), link.locator(".stamp")
    link.click()
    plays(page, "episode.mp3")
    start = next(cue.start for cue in episode.cues if cue.section > 1 and cue.seq >= seq)
    assert start - 0.01 <= audio_time(page) < start + 10
    expect(stamp).to_have_text(f"{start // 60:.0f}:{int(start % 60):02}")
    page.keyboard.press("e")
    start = match.live.recording.timeline.start_of(seq)
    expect(stamp).to_have_text(f"{start // 60:.0f}:{int(start % 60):02}")


def test_the_header_has_two_rows_on_a_phone(watch, match):
    page = watch(match)
    page.set_viewport_size({"width": 360, "height": 740})
    menu = page.locator(".site-nav").bounding_box()
    choice = page.get_by_role("link", name="No spoilers").bounding_box()
    assert choice["y"] < menu["y"] + menu["height"] / 2 and choice["width"] >= 24


def test_links_from_before_there_were_episodes_still_play_the_full_replay(watch, match):
    add_episode_tone(match)
    page = watch(match, "embed/")
    plays(page, "audio.mp3")
    for link in ("?t=90", "?view=guess", "#event-20"):
        page.goto(match.get_absolute_url() + link)
        page.locator(".player.ready").wait_for()
        plays(page, "audio.mp3")
