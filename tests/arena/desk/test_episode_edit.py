"""Changing the episode's edit on the review screen."""

import pytest
from django.core.management import CommandError, call_command

from arena.pipeline.jobs.models import Job
from arena.publishing.differences import differences
from arena.publishing.queries import episode_cut
from tests.support.desk import Screen, said, work
from tests.support.matches import drafted
from tests.support.story_writer import known_game, seq_of

TALK = "Hello all. The <b>moon</b> is odd. I say GPT-4 is a wolf, because it lied!"
OWN = "The table is split."


@pytest.fixture
def draft(db):
    return drafted(known_game(talk=TALK))


def latest(match):
    match.refresh_from_db()
    return match.latest


def heard(match):
    return " ".join(line.text for line in episode_cut(latest(match)).script)


def rows(screen, kind):
    total = int(screen.fields["episode-TOTAL_FORMS"])
    return [n for n in range(total) if screen.fields[f"episode-{n}-kind"] == kind]


def add(screen, kind, text, **more):
    n = int(screen.fields["episode-TOTAL_FORMS"])
    row = {f"episode_{n}_{name}": value for name, value in {"kind": kind, "text": text}.items()}
    screen.fields["episode-TOTAL_FORMS"] = n + 1
    return screen.press(**row, **more)


def test_pasted_words_are_found_in_the_log_and_need_no_check(publisher, draft):
    before, screen = latest(draft), Screen(publisher, draft)
    page = add(screen, "hook", "The <b>moon</b>  is odd.", episode_0_DELETE="on")
    (excerpt,) = latest(draft).story.edit[0].excerpts
    assert excerpt.seq == seq_of(draft.game.log, type="wolf_chat")
    assert excerpt.text == "The <b>moon</b> is odd."
    assert "<b>moon" not in page.text
    assert not Job.objects.filter(stage="check")
    (change,) = differences(draft.game.log, before.content, latest(draft).content, "en")
    assert change.part == "Episode"

    assert "The match is published." in said(screen.press("publish"))
    assert draft.revisions.count() == 2


@pytest.mark.parametrize("text", ["GPT-4 is a wolf", "Hello all. I say so."])
def test_words_that_are_not_whole_sentences_of_the_log_are_refused(editor, draft, text):
    assert "word for word.</li>" in add(Screen(editor, draft), "words", text).text
    assert draft.revisions.count() == 1


def test_a_narrators_line_blocks_publishing_until_it_is_signed_off(publisher, draft):
    screen = Screen(publisher, draft)
    n = rows(screen, "setup")[1]
    assert "bear out 1 line" in said(screen.press("publish", **{f"episode_{n}_text": OWN}))
    assert Job.objects.filter(stage="check")
    screen.press(f"sign:episode-{n}", **{f"episode_{n}_reason": "Two claim the seer."})
    assert "The match is published." in said(screen.press("publish"))
    assert OWN in heard(draft)


def test_generating_again_keeps_an_editors_turn_and_dropping_all_returns_to_code(editor, draft):
    by_code, screen = heard(draft), Screen(editor, draft)
    own, dropped = rows(screen, "setup")[0], rows(screen, "payoff")[-1]
    ending = screen.fields[f"episode-{dropped}-text"]
    screen.press(**{f"episode_{own}_text": OWN, f"episode_{dropped}_DELETE": "on"})
    assert ending not in heard(draft)
    screen.press("generate:edit")
    work("rewrite")
    assert OWN in heard(draft)
    assert ending in heard(draft)

    screen = Screen(editor, draft)
    total = int(screen.fields["episode-TOTAL_FORMS"])
    screen.press(**{f"episode_{n}_DELETE": "on" for n in range(total)})
    assert (latest(draft).story.edit, heard(draft)) == ((), by_code)


def test_a_hidden_line_leaves_an_editors_edit_and_comes_back(editor, draft):
    screen = Screen(editor, draft)
    add(screen, "words", "The <b>moon</b> is odd.")
    spoken = [str(event.seq) for event in draft.game.log.events if hasattr(event, "text")]
    assert "Hidden, so not heard" in screen.press(hidden=spoken).text
    assert "moon" not in heard(draft)
    screen.press(hidden=[])
    assert "moon" in heard(draft)


def test_generating_again_asks_the_writer_for_the_edit_alone(newsroom, editor, draft):
    vote, before = seq_of(draft.game.log, type="tally"), latest(draft).story
    newsroom.replies["turns"] = {"turns": [{"payoff": {"text": OWN, "events": [vote]}}]}
    Screen(editor, draft).press("generate:edit")
    work("rewrite")
    assert OWN in heard(draft)
    assert latest(draft).story.summary == before.summary


def test_the_transcript_command_reads_the_episode_or_a_short(draft, capsys):
    call_command("transcript", draft.pk)
    assert "# Day 1" in capsys.readouterr().out
    highlight = draft.latest.story.highlights[0]
    call_command("transcript", draft.pk, cut="short", at=highlight.seq)
    assert highlight.caption.text in capsys.readouterr().out
    with pytest.raises(CommandError, match="add --cut short"):
        call_command("transcript", draft.pk, at=highlight.seq)
    with pytest.raises(CommandError, match=rf"event 9999: choose from .*\b{highlight.seq}\b"):
        call_command("transcript", draft.pk, cut="short", at=9999)
