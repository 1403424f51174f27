import io
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils.html import escape
from PIL import Image

from arena.pipeline.jobs.models import Job
from arena.publishing.actions import draft_match
from arena.publishing.search import Filters, find_matches
from summaries.factual import story_from_facts
from summaries.queries import standing_verdicts
from tests.support.bots import bot_game
from tests.support.desk import Screen, client_of, said, staff, work
from tests.support.matches import drafted
from tests.support.story_writer import seq_of

TRUE = "On night 2, Qwen poisons GPT-4o."
FALSE = "On night 2, Kimi poisons GPT-4o."


def story_of(match):
    match.refresh_from_db()
    return match.latest.story


def texts(match):
    return [line.text for line in story_of(match).summary]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_saving_an_untouched_form_makes_no_revision(editor, language):
    match = drafted(bot_game("standard-9", 1, language))
    assert Screen(editor, match).press().redirect_chain
    assert match.revisions.count() == 1


def test_an_edit_is_checked_in_a_job_and_blocks_publishing_until_it_holds(
    newsroom, provider, publisher, draft
):
    poison = seq_of(draft.game.log, kind="poison")
    screen = Screen(publisher, draft)
    assert "bear out 1 line" in said(screen.press("publish", summary_1_text=FALSE))
    assert not provider.requests

    work("check")
    assert "Contradicted" in Screen(publisher, draft).response.text
    screen.press(summary_1_text=TRUE, summary_1_events=f"#{poison}，")
    work("check")
    assert "The match is published." in said(screen.press("publish"))
    assert story_of(draft).summary[1].author == "editor"
    assert len(provider.requests) == 1


def test_a_stock_reason_is_in_the_editors_language_and_not_the_storys(editor, draft):
    url = reverse("admin:arena_match_change", args=[draft.pk])
    assert "由程序根据日志" in editor.get(url, headers={"Accept-Language": "zh-CN"}).text


def test_a_sign_off_needs_a_reason_and_covers_those_words_only(editor, draft):
    screen = Screen(editor, draft)
    assert "needs" in said(screen.press("sign:title", title_text="<b>A night</b>"))
    screen.press("sign:title", title_reason="It claims nothing.")
    story = story_of(draft)
    assert standing_verdicts(draft.game, story)[story.title.key].giver == "editor"
    assert "It claims nothing." in draft.history.first().note
    assert "<b>A night" not in screen.response.text
    assert "Blocks publishing" in screen.press(title_text="Another night").text


def test_lines_that_are_picked_reordered_or_dropped_need_no_new_check(editor, draft):
    before = story_of(draft)
    other = before.other_titles[0]
    Screen(editor, draft).press(
        title_text=other.text,
        title_events=", ".join(map(str, other.events)),
        summary_0_ORDER=9,
        summary_1_DELETE="on",
        highlights_1_DELETE="on",
    )
    after = story_of(draft)
    assert (after.title, after.other_titles[0]) == (other, before.title)
    assert after.summary == (*before.summary[2:], before.summary[0])
    assert len(after.highlights) == len(before.highlights) - 1
    assert not Job.objects.filter(stage="check")


def test_another_mvp_gets_a_reason_from_the_log_and_a_loser_is_refused(editor, draft):
    screen = Screen(editor, draft)
    screen.press(mvp_seat=9)
    assert story_of(draft).mvp.seat == 9
    assert "Llama" in story_of(draft).mvp.reason.text
    assert "valid choice" in screen.press(mvp_seat=1).text


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"summary_0_events": "9999"}, "no event 9999"),
        ({"summary_0_events": "one"}, "Give event numbers"),
        ({"summary_0_text": "\0"}, "Null characters"),
        ({"summary-TOTAL_FORMS": "0", "summary-INITIAL_FORMS": "0"}, "needs a sentence"),
        ({"own_tags": "!!!"}, "1 to 30 letters"),
        ({"picture": SimpleUploadedFile("a.png", b"not one")}, "not a whole JPEG"),
    ],
)
def test_a_fault_is_named_and_the_rest_stays_in_the_form(editor, draft, change, fault):
    screen = Screen(editor, draft)
    screen.fields |= {name.replace("_0_", "-0-"): value for name, value in change.items()}
    assert fault in screen.press(title_text="My title").text
    assert screen.fields["title-text"] == "My title"
    assert draft.revisions.count() == 1


def test_tags_and_a_cover_show_once_they_are_published(publisher, client, live):
    picture = io.BytesIO()
    Image.new("RGB", (90, 60), "red").save(picture, "PNG")
    dropped = Screen(publisher, live).fields["tags"][0]
    screen = Screen(publisher, live)
    screen.press(
        tags=[], own_tags="名局，Comeback", picture=SimpleUploadedFile("a.png", picture.getvalue())
    )
    cover = f"{live.get_absolute_url()}cover.jpg"
    assert client.get(cover).status_code == 404
    assert not find_matches(Filters(tag="名局")).matches

    screen.press("publish")
    shown = Image.open(io.BytesIO(client.get(cover).getvalue()))
    assert (shown.size, shown.getpixel((9, 9))[0] > 240) == ((1280, 720), True)
    assert cover in client.get("/matches/?tag=名局").text
    assert not find_matches(Filters(tag=dropped)).matches


def test_the_second_of_two_editors_is_told_and_nobody_loses_a_word(editor, draft):
    first, second = Screen(editor, draft), Screen(client_of(staff("editor", "bo")), draft)
    before = texts(draft)
    first.press(title_text="Hers", summary_0_text="She opens.", summary_2_text="Her way.")
    told = second.press("submit", summary_1_text="He goes on.", summary_2_text="His way.")

    assert told.status_code == 409
    assert "editor saved this match while you were editing" in told.text
    assert "His way." not in texts(draft)
    assert not draft.in_review
    (clash,) = told.context["conflict"]["clashes"]
    assert (clash.mine[0][:8], clash.theirs[0][:8]) == ("His way.", "Her way.")
    assert "nothing is lost" not in told.text
    second.press()
    assert story_of(draft).title.text == "Hers"
    assert texts(draft) == ["She opens.", "He goes on.", "His way.", *before[3:]]


def test_an_order_a_moved_highlight_an_mvp_and_an_episode_outlast_another_editor(editor, draft):
    first, second = Screen(editor, draft), Screen(editor, draft)
    before, marks, end = texts(draft), story_of(draft).highlights, draft.game.log.outcome.seq
    one, two, *_more = (k[:-4] for k, kind in first.fields.items() if kind in ("setup", "payoff"))
    first.press(summary_0_ORDER=9, highlights_0_seq=end, mvp_seat=9, **{f"{one}text": "Hers."})
    told = second.press(summary_0_text="His.", highlights_0_text="Look.", **{f"{two}text": "Ours."})
    assert "nothing is lost" in told.text
    second.press()

    story = story_of(draft)
    assert (texts(draft), story.mvp.seat) == ([*before[1:], "His."], 9)
    assert story.highlights[:-1] == marks[1:]
    assert (story.highlights[-1].seq, story.highlights[-1].caption.text) == (end, "Look.")
    assert [line.text for turn in story.edit for line in turn.lines()][:2] == ["Hers.", "Ours."]


def test_a_form_with_a_fault_keeps_its_order_and_its_reasons(editor, draft):
    screen = Screen(editor, draft)
    screen.press(summary_0_ORDER=99, summary_0_reason="Seen.", summary_1_events="9999")
    assert [name for name in screen.fields if name.startswith("summary-")][-1] == "summary-0-reason"
    assert screen.fields["summary-0-reason"] == "Seen."


def test_a_publisher_cannot_publish_what_they_have_not_seen(editor, publisher, draft):
    stale = Screen(publisher, draft)
    Screen(editor, draft).press(summary_1_DELETE="on")
    assert stale.press("publish").status_code == 409
    draft.refresh_from_db()
    assert not draft.is_published


def test_a_conflict_keeps_the_reason_the_time_and_the_note(editor, publisher, draft):
    stale = Screen(publisher, draft)
    Screen(editor, draft).press("submit", summary_0_DELETE="on")
    typed = {"when": "2099-01-02T03:04", "note": "Shorter, please."}
    stale.press("sign:summary-2", summary_2_text="Mine.", summary_2_reason="Seen.", **typed)
    moved_up = {"summary-1-text": "Mine.", "summary-1-reason": "Seen."}
    assert (typed | moved_up).items() <= stale.fields.items()


def test_generating_a_part_again_keeps_edits_and_the_other_parts(newsroom, editor, draft):
    before, screen = story_of(draft), Screen(editor, draft)
    screen.press("generate:summary", summary_0_text="Mine.")
    work("rewrite")
    assert {"Mine.", TRUE} <= set(texts(draft))
    assert (story_of(draft).title, story_of(draft).mvp) == (before.title, before.mvp)

    newsroom.replies["summary"]["titles"] = [{"text": "Qwen Thinks Again", "events": [1]}]
    Screen(editor, draft).press("generate:title")
    work("rewrite")
    assert story_of(draft).title.text == "Qwen Thinks Again"


def test_generating_the_highlights_again_leaves_a_moved_one_where_it_was_put(editor, draft):
    before, screen = story_of(draft).highlights, Screen(editor, draft)
    screen.press("generate:highlights", highlights_0_seq=1, highlights_1_DELETE="on")
    work("rewrite")
    moved, *others = story_of(draft).highlights
    assert (moved.seq, moved.caption.text, tuple(others)) == (1, before[0].caption.text, before[1:])


@pytest.mark.parametrize("video", ["video", "highlights"])
def test_a_video_waits_for_the_audio_of_the_draft(editor, live, video):
    button = "generate:video" if video == "video" else "generate:highlights-video"
    Screen(editor, live).press(button, title_text="A title that must be spoken")
    assert not Job.objects.filter(stage=video)
    assert Job.objects.get(stage="voice").then == [video]


def test_going_back_to_before_a_line_was_hidden_is_warned_of(publisher, live):
    first, screen = live.latest, Screen(publisher, live)
    warning = "shows a line that was hidden"
    assert (
        warning not in screen.press("publish", hidden=[seq_of(live.game.log, type="speech")]).text
    )
    publisher.post(reverse("admin:arena_match_revert", args=[live.pk, first.pk]))
    assert warning in Screen(publisher, live).response.text


def test_a_revision_shows_its_changes_and_can_be_gone_back_to(editor, draft):
    first = draft.latest
    drafted(bot_game("quick-6"))
    Screen(editor, draft).press(
        summary_0_text=f"{first.story.summary[0].text} So it goes",
        title_text=" ".join("x" for word in first.title.split()),
    )
    draft.refresh_from_db()
    changes = editor.get(reverse("admin:arena_match_revision", args=[draft.pk, draft.latest_id]))
    assert "<ins> So it goes</ins>" in changes.text
    assert f"<del>{escape(first.title)}" in changes.text
    assert changes.context["title"] == "Revision 2"

    editor.post(reverse("admin:arena_match_revert", args=[draft.pk, first.pk]))
    assert story_of(draft) == first.story
    assert [(str(entry.user), entry.action) for entry in draft.history.all()] == [
        ("editor", "reverted"),
        ("editor", "edited"),
        ("None", "generated"),
    ]


def test_reasons_and_the_time_outlast_a_refusal_and_another_lines_sign_off(publisher, draft):
    screen = Screen(publisher, draft)
    typed = {"title-reason": "No claim.", "summary-0-reason": "Seen.", "when": "2099-01-02T03:04"}
    assert "bear out" in said(screen.press("publish", title_text="A night", **typed))
    assert typed.items() <= screen.fields.items()
    screen.press("sign:title")
    assert (typed | {"title-reason": ""}).items() <= screen.fields.items()


def test_going_back_shows_what_it_undoes_and_stops_at_a_draft_that_was_not_shown(editor, draft):
    first, screen = draft.latest, Screen(editor, draft)
    screen.press(title_text="Shown")
    page = editor.get(reverse("admin:arena_match_revision", args=[draft.pk, first.pk]))
    assert "<del>Shown" in page.text
    screen.press(title_text="Newer")
    button = re.search(r'formaction="([^"]*/revert/[^"]*)"', page.text)[1]
    stopped = editor.post(button, follow=True)
    assert ("newer draft" in said(stopped), "<del>Newer" in stopped.text) == (True, True)
    assert story_of(draft).title.text == "Newer"


def test_generated_text_says_so_when_it_changes_an_editors_draft(editor, draft):
    screen, notice = Screen(editor, draft), "A part was generated again"
    assert notice not in screen.press("generate:summary", summary_1_DELETE="on").text
    saved = story_of(draft)
    assert draft_match(draft.game, story_from_facts(draft.game.log)).latest.story == saved
    work("rewrite")
    assert notice in Screen(editor, draft).response.text


def test_revisions_that_store_no_identities_are_gone_back_to_and_joined(editor, draft):
    screen, before = Screen(editor, draft), texts(draft)
    screen.press(summary_0_text="From an earlier release.")
    screen.press(summary_0_text="Also.")
    draft.revisions.update(line_ids={})
    earlier = draft.revisions.order_by("pk")[1]
    stale = Screen(editor, draft)
    editor.post(reverse("admin:arena_match_revert", args=[draft.pk, earlier.pk]))
    assert stale.press(summary_1_text="Mine.").status_code == 409
    stale.press()
    assert texts(draft) == ["From an earlier release.", "Mine.", *before[2:]]
