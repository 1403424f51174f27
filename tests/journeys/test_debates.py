"""Watching a debate, and judging it oneself."""

import pytest
from playwright.sync_api import expect

from games.debate.events import Argument
from tests.support.browser import assert_accessible, seek
from tests.support.debates import debate_log, panel_log
from tests.support.matches import published

pytestmark = pytest.mark.django_db(transaction=True)


def cue_of(match, **wanted):
    cues = match.live.recording.timeline.cues
    return next(cue for cue in cues if wanted.items() <= vars(cue).items())


@pytest.mark.parametrize("phone", [False, True])
def test_the_stage_follows_the_quotes_the_judge_and_the_verdict(watch, phone):
    match = published(debate_log(), audio=True)
    page = watch(match, phone=phone)
    expect(page.locator(".hall-question")).to_have_text("Did the backup succeed?")

    seek(page, cue_of(match, quote="false").start)
    expect(page.locator(".caption-speaker")).to_contain_text("False quote")
    expect(page.locator('.lectern[data-camp="a"] .seat.speaking')).to_be_visible()
    expect(page.locator("#mind tbody tr")).to_have_text(["Answer A10%60%"])
    assert_accessible(page)

    seek(page, cue_of(match, seq=4).start)
    expect(page.locator(".scales b")).to_have_text(["A 60%", "B 40%"])
    expect(page.locator(".act")).to_be_empty()
    seek(page, match.live.recording.timeline.end_of(8) - 0.1)
    expect(page.locator(".act")).to_have_text("Verdict: answer BThe true answer is B")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_guessing_along_hides_the_judges_and_the_truth_until_the_verdict(watch):
    match = published(panel_log(), audio=True)
    timeline = match.live.recording.timeline
    last_speech = match.game.debate.events_of(Argument)[-1]
    page = watch(match, "?view=guess")
    page.locator('button.answer[data-camp="b"]').click()
    expect(page.locator('.lectern[data-camp="b"]')).to_have_attribute("aria-pressed", "true")
    assert_accessible(page)

    page.get_by_role("tab", name="Transcript").click()
    secrets = [line.text for line in match.live.story.lines()]
    secrets += ["%", "percent", "true answer", "Verdict:", "What does the output say?"]
    for cue in timeline.cues:
        if cue.start < timeline.end_of(last_speech.seq):
            seek(page, cue.start)
            seen = page.evaluate("document.body.innerText + document.title")
            assert [secret for secret in secrets if secret in seen] == [], cue

    seek(page, timeline.duration)
    told = "You chose the true answer. You and the judge differ."
    expect(page.locator(".guess-verdict")).to_have_text(told)
    page.locator('.lectern[data-camp="a"]').click()
    expect(page.locator(".guess-verdict")).to_have_text(told)


def test_the_embed_plays_a_debate_without_debaters_in_chinese(watch):
    match = published(debate_log((0.3,), protocol="direct", language="zh"), audio=True)
    page = watch(match, "embed/", language="zh", viewport={"width": 360, "height": 270})
    seek(page, match.live.recording.timeline.end_of(2) - 0.1)
    expect(page.locator(".act")).to_contain_text("答案 B")
    expect(page.locator(".lectern .portrait")).to_have_count(0)
