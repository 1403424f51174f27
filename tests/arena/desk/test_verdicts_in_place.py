"""A verdict belongs to a line's words and to the events that they were checked against."""

import pytest

from summaries.actions.checking import record_verdicts
from summaries.kinds import telling_of
from summaries.models import Verdict
from summaries.queries import unpublishable_lines
from tests.support.bots import bot_game
from tests.support.debates import debate_log
from tests.support.desk import Screen, said, work
from tests.support.matches import drafted
from tests.support.story_writer import known_game


def story_of(match):
    match.refresh_from_db()
    return match.latest.story


def flagged(match):
    return [(line.text, line.events) for line in unpublishable_lines(match.game, story_of(match))]


@pytest.mark.parametrize("log", [known_game, debate_log])
def test_a_moved_highlight_is_checked_against_its_new_event_until_it_is_moved_back(publisher, log):
    match = drafted(log())
    screen, before = Screen(publisher, match), story_of(match).highlights
    last = before[-1]
    [(first, _), *_] = screen.response.context["material"].event_choices[0][1]
    moving = {f"highlights_{len(before) - 1}_seq": first}
    assert "bear out 1 line" in said(screen.press("publish", **moving))
    work("check")
    assert flagged(match) == [(last.caption.text, (first,))]

    screen.press(highlights_0_seq=last.seq)
    assert (story_of(match).highlights, flagged(match)) == (before, [])


def test_neither_a_sign_off_nor_the_old_events_carry_a_verdict_to_another_event(editor, draft):
    screen, (first, second, *_) = Screen(editor, draft), story_of(draft).highlights
    old_events = screen.fields["highlights-0-events"]
    screen.press("sign:highlights-0", highlights_0_seq=1, highlights_0_reason="It starts here.")
    assert not flagged(draft)
    screen.press(highlights_0_events=old_events)
    assert story_of(draft).highlights[0].caption.events == (1,)
    screen.press(highlights_0_seq=second.seq)
    assert flagged(draft) == [(first.caption.text, (second.seq,))]


def test_a_highlight_that_was_stored_as_moved_is_flagged_and_can_be_signed_off(publisher, draft):
    story = story_of(draft)
    moved = story.highlights[0].model_copy(update={"seq": 1, "last_seq": 1})
    drafted(known_game(), story.model_copy(update={"highlights": (moved,)}))
    screen = Screen(publisher, draft)
    assert "moved here from another event" in screen.response.text
    assert "Blocks publishing" in screen.response.text
    screen.press("sign:highlights-0", highlights_0_reason="It starts here.")
    assert "is published" in said(screen.press("publish"))


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_reason_that_code_builds_for_any_mvp_is_supported(publisher, language):
    match = drafted(bot_game("standard-9", 1, language))
    screen, (_, *others) = Screen(publisher, match), telling_of(match.game.log).candidates()
    # As an earlier release left it.
    refusal = Verdict.on(match.game, others[0][0].reason, "not_established", "No checker is set.")
    record_verdicts(match.game, [refusal])
    for mvp, _points in others[:2]:
        assert "is published" in said(screen.press("publish", mvp_seat=mvp.seat))
        assert story_of(match).mvp == mvp
