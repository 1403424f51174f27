"""A visitor watches a match."""

import re

import pytest
from playwright.sync_api import expect

from arena.pipeline.jobs.models import Job
from arena.presentation.labels import clock_time
from arena.presentation.replay import replay_of
from arena.publishing.queries import timeline_of
from games.werewolf.rules.roles import camp_of
from tests.support.bots import bot_game
from tests.support.browser import assert_accessible, audio_time, seek
from tests.support.costly_games import misremembered_check, store_found
from tests.support.matches import add_tone, published


def at(seconds):
    return pytest.approx(seconds, abs=0.01)


def test_a_visitor_plays_a_match_clicks_a_marker_and_sees_that_event(visit, match):
    timeline, story = match.live.recording.timeline, match.live.story
    highlight = next(h for h in story.highlights if match.game.log.event(h.seq).type == "speech")
    speech = match.game.log.event(highlight.seq)
    camps = {seat: camp_of(role) for seat, role in match.game.log.roles.items()}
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
    wrong = [b for b in speech.player_beliefs if b.camp not in ("unknown", camps[b.seat])]
    expect(page.locator(".beliefs td:nth-child(2).wrong")).to_have_count(len(wrong))
    assert timeline.start_of(speech.seq) < audio_time(page) < timeline.end_of(speech.seq)
    assert_accessible(page)


def test_the_stage_draws_the_night_and_the_vote(watch, match):
    log, timeline = match.game.log, match.live.recording.timeline
    page = watch(match)

    def show(kind):
        event = next(e for e in log.events if e.type == kind and e.target)
        seek(page, timeline.end_of(event.seq) - 0.1)
        expect(page.locator(".stage")).to_have_attribute("data-phase", event.phase)
        expect(page.locator(".seat.struck")).to_have_attribute("data-seat", str(event.target))
        return event

    for kind, title in [("kill", "The knife"), ("potion", "Antidote"), ("check", "The check")]:
        show(kind)
        expect(page.locator(".act")).to_contain_text(title)
    expect(page.locator(".seat.dead")).to_have_count(0)

    tally = show("tally")
    expect(page.locator(".arrow")).to_have_count(sum(bool(b.target) for b in tally.ballots))
    expect(page.locator(".seat.dead.struck .seat-votes")).to_have_text(
        f"{tally.counts()[tally.target]:g}"
    )

    arrow = page.locator(".shaft").first
    expect(arrow).to_have_css("animation-name", "none")
    page.emulate_media(reduced_motion="no-preference")
    expect(arrow).to_have_css("animation-name", "fly")


def test_highlights_only_plays_each_highlight_and_nothing_else(watch, transactional_db):
    match = published(bot_game())
    replay = replay_of(match.live)
    page = watch(match, "?view=full")
    page.clock.install()
    page.reload()
    page.locator(".player.ready").wait_for()
    page.evaluate("""() => {
        const caption = document.querySelector(".caption-text");
        window.shown = new Set();
        new MutationObserver(() => shown.add(caption.textContent))
            .observe(caption, { childList: true });
    }""")

    page.get_by_label("Speed").select_option("3")
    page.get_by_role("button", name="Highlights only").click()
    page.clock.run_for(int(replay.timeline.duration / 2 / 3 * 1000))

    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()
    spans = [span for highlight in replay.highlights for span in highlight["spans"]]
    inside = {c.text for c in replay.timeline.cues if any(a <= c.start < b for a, b in spans)}
    near = {c.text for c in replay.timeline.cues if any(a <= c.start < b + 2 for a, b in spans)}
    assert inside <= set(page.evaluate("[...shown]")) <= near | {match.live.title}
    assert page.url.endswith("?view=highlights")

    page.get_by_role("button", name="Watch it all").click()
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    expect(page.get_by_role("link", name="More matches")).to_be_hidden()
    assert page.url.endswith("?view=full")


def test_highlights_that_may_not_start_by_themselves_offer_the_play_button(watch, match):
    page = watch(match)
    page.add_init_script("""HTMLMediaElement.prototype.play =
        () => Promise.reject(new DOMException("Click first", "NotAllowedError"))""")
    page.goto(f"{page.url}?view=highlights")
    expect(page.get_by_role("button", name="Start the replay")).to_be_visible()


def test_a_seat_is_followed_until_it_is_let_go(watch, match):
    speech = next(event for event in match.game.log.events if event.type == "speech")
    other = speech.seat % len(match.game.log.players) + 1
    page = watch(match)
    seek(page, match.live.recording.timeline.end_of(speech.seq) - 0.5)

    page.locator(f'.seat[data-seat="{other}"] .portrait').click()
    expect(page.locator(".mind-head")).to_contain_text(f"Seat {other}")
    assert page.locator("audio").evaluate("audio => audio.paused")
    page.get_by_role("button", name="Stop following").click()
    expect(page.locator(".mind-head")).to_contain_text(f"Seat {speech.seat}")


def test_a_link_to_just_before_a_highlight_stays_with_highlights_only(watch, match):
    start = min(span[0] for h in replay_of(match.live).highlights for span in h["spans"])
    page = watch(match, f"?view=highlights&t={int(start) - 1}")
    button = page.get_by_role("button", name="Highlights only")
    expect(button).to_have_attribute("aria-pressed", "true")
    assert start - 0.01 <= audio_time(page) < start + 10  # It may have begun to play.


def test_links_to_a_time_and_resuming(watch, match):
    url, timeline = match.get_absolute_url(), match.live.recording.timeline
    page = watch(match, "?t=1m30s")
    assert audio_time(page) == at(90)

    page.get_by_text("Share", exact=True).click()
    expect(page.locator(".share")).to_be_in_viewport(ratio=1)
    page.get_by_label("Start at the current time").check()
    expect(page.get_by_label("Link", exact=True)).to_have_value(re.compile(rf"{url}\?t=90$"))
    expect(page.get_by_label("Embed")).to_have_value(re.compile(rf'{url}embed/\?t=90"'))

    cue = timeline.cues[60]
    page.goto(f"{url}?t=nonsense#event-{cue.seq}")
    expect(page.locator(".time-now")).to_have_text(clock_time(timeline.start_of(cue.seq)))
    expect(page.get_by_role("button", name="Start the replay")).to_be_hidden()

    seek(page, cue.start + 0.2)
    page.goto(url)
    expect(page.locator(".toast")).to_contain_text(f"Resumed at {clock_time(cue.start)}")
    expect(page.locator(".caption-text")).to_have_text(cue.text)
    page.get_by_role("button", name="Start over").click()
    assert audio_time(page) == 0


def test_the_keyboard_the_summary_and_the_transcript(watch, match):
    timeline, story = match.live.recording.timeline, match.live.story
    first, second = sorted({timeline.start_of(h.seq) for h in story.highlights})[:2]
    page = watch(match)

    half = timeline.duration / 2
    keys = [("n", first), ("n", second), ("p", first), ("5", half), ("l", half + 10)]
    for key, time in [*keys, ("ArrowLeft", half + 5), ("j", half - 5)]:
        page.keyboard.press(key)
        assert audio_time(page) == at(time), key
    page.keyboard.type(">>mc")
    assert page.locator("audio").evaluate("a => [a.playbackRate, a.muted]") == [1.5, True]
    expect(page.locator(".caption-text")).to_be_hidden()
    page.get_by_role("searchbox").press_sequentially("jk0")
    assert audio_time(page) == at(half - 5)
    page.locator(".marker").first.focus()
    expect(page.locator(".preview")).to_be_visible()
    assert page.evaluate("navigator.mediaSession.metadata.title") == story.title.text

    page.get_by_role("tab", name="Thoughts").press("ArrowRight")
    cue = next(cue for cue in reversed(timeline.cues) if cue.seat)
    page.locator(f"#event-{cue.seq} span").last.click()
    assert audio_time(page) == at(cue.start)
    expect(page.locator("#transcript [aria-current]")).to_have_text(cue.text)

    line = story.summary[2]
    page.get_by_role("link", name=line.text).click()
    page.keyboard.press("k")
    assert 0 <= round(audio_time(page) - timeline.start_of(min(line.events)), 2) < 10


def test_a_silent_replay_takes_up_its_audio_at_the_same_sentence(watch, transactional_db):
    match = published(bot_game("quick-6"))
    Job.objects.create(game=match.game, stage="voice")
    page = watch(match, f"?t={timeline_of(match.live).cues[20].start + 0.1:.2f}")
    expect(page.get_by_text("The audio is still being made")).to_be_visible()

    recording = add_tone(match)

    expect(page.get_by_text("The audio is still being made")).to_be_hidden()
    assert audio_time(page) == at(recording.timeline.cues[20].start)


def test_a_replay_goes_on_without_audio_that_is_lost(watch, match):
    recording = match.live.recording
    recording.audio.storage.delete(recording.audio.name)
    page = watch(match, tolerate="404")

    expect(page.get_by_text("The audio could not be loaded")).to_be_visible()
    page.keyboard.press("k")
    expect(page.locator(".caption-text")).to_have_text(recording.timeline.cues[0].text)


def test_a_mistake_is_shown_at_its_moment_and_only_then(watch, match):
    mistake = misremembered_check(match.game.log)
    store_found(match.game, [mistake])
    page = watch(match)
    flag, card = page.locator(".mistake-flag"), page.locator(".mistakes-now .mistake")
    expect(page.locator(".mistake-dot")).to_have_count(1)
    expect(flag).to_be_hidden()

    page.locator("#mistakes .mistake-head").click()
    expect(flag).to_have_text(f"Seat {mistake.seat} · Misremembered")
    expect(card).to_contain_text(mistake.quote)
    assert_accessible(page)

    page.get_by_role("switch").click()
    expect(page.locator(".mistake:visible, .mistake-flag:visible")).to_have_count(0)
    expect(page.locator(".mistake-dot")).to_be_hidden()
    page.get_by_role("switch").click()
    page.locator("#mistakes .mistake-head").click()
    card.locator(".mistake-told a").click()
    expect(card).to_have_count(0)
    expect(flag).to_be_hidden()
