"""The view without secrets."""

from playwright.sync_api import expect

from games.werewolf.rules.roles import camp_of
from tests.support.browser import assert_accessible, audio_time, seek
from tests.support.foreign_games import aiwolf, log_of
from tests.support.matches import published

# What can be read at each cue of the match, and what the stage gives away without words.
LOOK_EVERYWHERE = """(times) => times.map((time) => {
    const signs = ".stage [data-role], .stage [data-camp], .seat-marks .icon";
    const bar = document.querySelector(".seek");
    bar.value = time;
    bar.dispatchEvent(new Event("input"));
    return {
        text: document.body.innerText + document.title + navigator.mediaSession.metadata.title,
        signs: document.querySelectorAll(signs).length,
    };
})"""


def test_nothing_gives_a_secret_away_until_the_end(watch, match):
    log, story, timeline = match.game.log, match.live.story, match.live.recording.timeline
    told = [cue for cue in timeline.cues if cue.seq]
    public = {cue.text for cue in told if log.event(cue.seq).seen_by == "all"}
    secrets = {line.text for line in story.lines()}
    secrets |= {getattr(event, "reasoning", None) or story.title.text for event in log.events}
    secrets |= {c.text for c in told if c.text not in public and not c.text.startswith("Night")}
    secrets |= {"MVP", "Wolves win", "Village wins", "Village's knowledge"}
    secrets = {secret for secret in secrets if not any(secret in words for words in public)}
    page = watch(match, "?view=guess")
    expect(page.locator(".caption-text")).to_contain_text("choose the seats")
    page.get_by_role("tab", name="Transcript").click()

    last_words = max(cue.start for cue in told if log.event(cue.seq).type == "speech")
    times = [cue.start for cue in timeline.cues if cue.start <= last_words]
    for time, seen in zip(times, page.evaluate(LOOK_EVERYWHERE, times), strict=True):
        assert [secret for secret in secrets if secret in seen["text"]] == [], time
        assert seen["signs"] == 0, time
    expect(page.locator(".marker:visible, .curve:visible")).to_have_count(0)
    assert_accessible(page)


def test_the_night_is_skipped_and_the_guess_is_marked(watch, match):
    log, timeline = match.game.log, match.live.recording.timeline
    nightfall = next(cue for cue in timeline.cues if cue.seq)
    dawn = next(event for event in log.events if event.type == "dawn")
    page = watch(match)

    page.get_by_role("switch", name="God's view").click()
    page.get_by_role("button", name="Start the replay").click()
    expect(page.locator(".caption-text")).to_have_text(nightfall.text)
    expect(page.locator(".stage")).to_have_attribute("data-phase", "day")
    page.keyboard.press("k")
    assert audio_time(page) >= timeline.start_of(dawn.seq) - 0.05

    wolves = [seat for seat, role in log.roles.items() if camp_of(role) == "wolves"]
    for seat in [*wolves[:2], min(set(log.roles) - set(wolves))]:
        page.locator(f'.seat[data-seat="{seat}"]').click()
        assert page.locator("audio").evaluate("audio => audio.paused")
    seek(page, timeline.duration)
    expect(page.get_by_text("You found 2 of 3 wolves. Wrongly accused: 1.")).to_be_in_viewport()
    expect(page.locator(".seat[data-role=werewolf]")).to_have_count(3)

    page.get_by_role("button", name="Show all secrets").click()
    expect(page.get_by_role("heading", name=match.live.title)).to_be_visible()


def test_the_possessed_is_neither_a_wolf_to_find_nor_wrongly_accused(watch, transactional_db):
    match = published(log_of(aiwolf().encode()), audio=True)
    page = watch(match, "?view=guess")
    for seat, role in match.game.log.roles.items():
        if camp_of(role) == "wolves":
            page.locator(f'.seat[data-seat="{seat}"]').click()
    seek(page, match.live.recording.timeline.duration)
    expect(page.locator(".guess-verdict")).to_have_text(
        "You found 1 of 1 wolves. Wrongly accused: 0."
    )
