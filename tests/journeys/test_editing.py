"""From an uploaded log to a partner's webhook, through the desk."""

from datetime import timedelta

import feedparser
import pytest
from django.utils import timezone
from playwright.sync_api import expect

from arena.pipeline.jobs.models import Job
from arena.publishing.models import Collection, Match
from games.importers import read_paths
from games.werewolf.rules.events import Tally
from tests.support.bots import bot_game
from tests.support.browser import assert_accessible, assert_fits
from tests.support.desk import PASSWORD, staff, work
from tests.support.matches import add_tone, drafted
from tests.support.samples import sample
from tests.support.story_writer import Newsroom


@pytest.fixture
def log_in(visit, transactional_db):
    def as_member_of(group, **options):
        page = visit("/admin/", **options)
        page.locator("[name=username]").fill(staff(group).username)
        page.locator("[name=password]").fill(PASSWORD)
        page.keyboard.press("Enter")
        expect(page.locator("#desk")).to_be_visible()
        return page

    return as_member_of


def press(page, name, within=None):
    with page.expect_navigation():
        (within or page).get_by_role("button", name=name, exact=True).click()


def test_an_editor_corrects_a_real_log_and_a_publisher_schedules_it(
    log_in,
    client,
    provider,
    receiver,
    settings,
    monkeypatch,
):
    file = sample("games/aiwolf/inlg2025_en_truck5-game1.log")
    log = next(read_paths([file])).log
    vote = log.events_of(Tally)[0]
    spared = next(seat for seat in log.roles if seat != vote.target)
    false, true = (f"On day {vote.round}, Seat {n} is voted out." for n in (spared, vote.target))
    settings.WOLFCAST_WRITER_MODEL = provider.model
    provider.respond = Newsroom(
        {
            "summary": [
                {"text": "Five sit down, and one of them lies.", "events": [1]},
                {"text": false, "events": [vote.seq]},
            ],
            "captions": [],
            "titles": [{"text": "Asuka Takes the Stand", "events": [1]}],
        }
    )
    receiver.subscribe()

    page = log_in("editor")
    page.get_by_role("link", name="Upload logs").click()
    page.get_by_label("Logs").set_input_files(file)
    press(page, "Upload logs")
    work("score", "read", "story", "covers", "judge")
    match = Match.objects.get()
    assert match.latest.title == "Asuka Takes the Stand"
    add_tone(match)
    page.get_by_role("link", name="Asuka Takes the Stand").click()

    summary = page.locator("#part-summary")
    summary.locator(".offers li", has_text=false).get_by_role("button", name="Use").click()
    press(page, "Save draft")
    flagged = summary.locator(".line", has_text="Contradicted")
    expect(flagged.locator(".evidence")).to_contain_text(f"[{vote.seq}]")
    expect(page.locator("#checklist")).to_contain_text("Blocks publishing")
    assert_accessible(page)
    page.get_by_role("button", name="Go to the next flagged line").click()
    expect(flagged.get_by_label("Sentence")).to_be_focused()
    flagged.get_by_label("Sentence").fill(true)

    highlight = page.locator("#part-highlights .line").first
    caption = highlight.get_by_label("Caption").input_value()
    speech = log.events[2].seq
    highlight.locator("[name$=-seq]").select_option(str(speech))
    highlight.get_by_role("button", name="Hear it").click()
    start = match.latest.recording.timeline.start_of(speech)
    page.wait_for_function(
        "start => document.querySelector('audio').currentTime > start", arg=start
    )
    press(page, "Save draft")
    expect(highlight.locator(".verdict")).not_to_contain_text("Supported")
    work("check")
    expect(page.locator("#checklist")).to_contain_text("Every line is supported")
    expect(page.get_by_role("button", name="Publish now")).to_have_count(0)

    press(page, "Preview")
    expect(page.locator(".player.ready")).to_be_visible()
    expect(page.locator(".summary")).to_contain_text(true)
    expect(page.locator(".moments a", has_text=caption)).to_have_attribute("data-seq", str(speech))
    page.go_back()
    press(page, "Submit for review")

    def seen_at():
        feed = feedparser.parse(client.get("/podcast.xml").content)
        places = {
            "page": true in client.get(match.get_absolute_url()).text,
            "home": match.pk in client.get("/").text,
            "feed": [entry.title for entry in feed.entries] == ["Asuka Takes the Stand"],
            "api": true in client.get(f"/api/v1/matches/{match.pk}/story/").text,
        }
        return {place for place, seen in places.items() if seen}

    page = log_in("publisher")
    page.locator("li", has_text="In review").get_by_role("link").click()
    later = timezone.localtime() + timedelta(hours=1)
    page.get_by_label("Publish at").fill(f"{later:%Y-%m-%dT%H:%M}")
    press(page, "Schedule")
    work("release")
    assert (seen_at(), receiver.events()) == (set(), [])

    with monkeypatch.context() as clock:
        clock.setattr(timezone, "now", lambda: later)
        work("release")
    assert seen_at() == {"page", "home", "feed", "api"}
    (event,) = receiver.events()
    assert (event["type"], event["data"]["match_id"]) == ("match.published", match.pk)

    page.reload()
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "Withdraw")
    assert seen_at() == set()
    assert [event["type"] for event in receiver.events()] == ["match.published", "match.withdrawn"]


def test_a_sentence_is_added_cited_moved_and_signed_off_on_a_phone_in_chinese(log_in, match):
    page = log_in("editor", language="zh", phone=True)
    assert_fits(page)
    assert_accessible(page)
    page.goto(f"/admin/arena/match/{match.pk}/change/")
    page.get_by_role("button", name="添加一句").click()
    line = page.locator("#part-summary .line[data-changed]")
    line.get_by_role("textbox").first.fill("What a night.")
    line.get_by_role("button", name="选择事件").click()
    box = page.locator("#picker [type=checkbox]").first
    box.check()
    cited = int(box.get_attribute("value"))
    page.keyboard.press("Escape")
    line.get_by_role("button", name="上移").click()
    assert_fits(page)
    line.get_by_placeholder("为什么属实").fill("只是感叹")
    with page.expect_navigation():
        page.keyboard.press("Enter")

    expect(page.locator("#part-summary .line").nth(-2)).to_contain_text("只是感叹")
    match.refresh_from_db()
    added = match.latest.story.summary[-2]
    assert (added.text, added.events) == ("What a night.", (cited,))


def test_the_bar_of_bulk_actions_leaves_the_last_row_within_reach(log_in):
    Job.objects.bulk_create(Job(stage="voice", subject=n, status="failed") for n in range(25))
    page = log_in("editor")
    page.get_by_role("link", name="See all 25").click()
    rows = page.get_by_label("Select record")
    rows.first.check()
    rows.last.check()
    expect(page.locator(".action-counter")).to_contain_text("2 of 25")


def test_the_list_of_jobs_follows_them_and_is_left_without_a_question(log_in):
    job = Job.objects.create(stage="voice", subject="gone")
    page, asked = log_in("editor"), []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    page.goto("/admin/arena/job/")
    page.get_by_label("Select record").check()
    Job.objects.filter(pk=job.pk).update(status="failed", error="no room", error_code="disk")
    expect(page.locator("#result_list")).to_contain_text("disk is full", timeout=15_000)
    expect(page.locator("#result_list .pill")).to_have_text("Failed")
    expect(page.get_by_label("Select record")).to_be_checked()
    page.reload()
    assert asked == []


def test_a_dragged_order_outlasts_a_fault_in_the_form_and_is_saved(log_in):
    best = Collection.objects.create(slug="best", title="Best")
    ids = [drafted(bot_game("quick-6", seed)).pk for seed in range(3)]
    for position, match_id in enumerate(ids, 1):
        best.entries.create(match_id=match_id, position=position)
    page = log_in("publisher")

    def drag_the_last_to_the_top():
        handles = page.locator("[x-sort\\:handle]:visible")
        handles.last.hover()
        page.mouse.down()
        top = handles.first.bounding_box()
        page.mouse.move(top["x"] + 8, top["y"] - 5, steps=30)
        expect(shown.first).to_have_value(ids[-1])
        page.mouse.up()
        ids.insert(0, ids.pop())

    page.goto(f"/admin/arena/collection/{best.pk}/change/")
    shown = page.locator("#entries-data select[name$=-match]")
    drag_the_last_to_the_top()
    press(page, "Save and continue editing")
    assert [entry.match_id for entry in best.entries.all()] == ids

    drag_the_last_to_the_top()
    page.locator("[name=title]").fill("")
    press(page, "Save and continue editing")
    assert [shown.nth(place).input_value() for place in range(3)] == ids
    page.locator("[name=title]").fill("Better")
    press(page, "Save")
    assert [entry.match_id for entry in best.entries.all()] == ids

    page.locator("[name=form-0-position]").fill("7")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    assert Collection.objects.values_list("title", "position").get() == ("Better", 7)


def test_a_date_from_the_calendar_is_unsaved_work(log_in):
    page = log_in("operator")
    page.goto("/admin/games/season/add/")
    page.locator("#calendarlink0").click()
    expect(page.locator("[data-unsaved]")).to_have_count(0)
    page.locator("#calendarin0").get_by_text("15", exact=True).click()
    expect(page.locator("[data-unsaved]")).to_have_count(1)


def test_back_leads_from_a_preview_of_new_words_to_their_screen(log_in, match):
    page, screen = log_in("editor"), f"/admin/arena/match/{match.pk}/change/"
    page.goto(screen)
    page.locator("[name=title-text]").press_sequentially("Mine")
    press(page, "Preview")
    page.go_back()
    expect(page).to_have_url(screen)
    assert "Mine" in page.locator("[name=title-text]").input_value()


def test_edits_outlast_going_offline_leaving_and_a_login_that_ended(log_in, match):
    page, asked = log_in("editor", tolerate="Failed to load resource"), []
    page.on(
        "dialog", lambda dialog: (asked.append(dialog.message or dialog.type), dialog.dismiss())
    )
    page.goto(f"/admin/arena/match/{match.pk}/change/")
    page.locator("[name=title-text]").press_sequentially("Mine")
    title = page.locator("[name=title-text]").input_value()
    with page.expect_event("dialog"):
        page.get_by_role("link", name="History").click(no_wait_after=True)
    page.context.set_offline(True)
    with page.expect_event("dialog"):
        page.get_by_role("button", name="Save draft").click()
    assert (asked[0], "cannot be reached" in asked[1]) == ("beforeunload", True)

    page.context.set_offline(False)
    page.context.clear_cookies(name="sessionid")
    press(page, "Save draft")
    assert_accessible(page)
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Log in in a new tab").click()
    opened.value.locator("[name=username]").fill("editor")
    opened.value.locator("[name=password]").fill(PASSWORD)
    with opened.value.expect_navigation():
        opened.value.keyboard.press("Enter")
    press(page, "Send the form again")
    expect(page.locator("[name=title-text]")).to_have_value(title)
    match.refresh_from_db()
    assert (match.latest.title, len(asked)) == (title, 2)


def test_edits_outlast_a_connection_that_breaks_while_they_are_sent(log_in, match):
    page = log_in("editor", tolerate="Failed to load resource")
    screen, offer = f"/admin/arena/match/{match.pk}/change/", page.locator(".unconfirmed")
    page.goto(screen)
    page.locator("[name=title-text]").fill("Mine")
    page.route(f"**{screen}", lambda route: route.abort("connectionreset"), times=1)
    with page.expect_event("framenavigated"):
        page.get_by_role("button", name="Save draft").click()
    expect(page.locator("#main-frame-error")).to_be_visible()  # Until then there is no way back.
    page.go_back()
    press(page, "Send the form again")
    expect(page.locator("[name=title-text]")).to_have_value("Mine")
    expect(offer).to_be_hidden()
    assert match.revisions.latest("pk").title == "Mine"
