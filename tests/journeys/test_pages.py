"""Every page: on a phone, without scripts, and with markup where text belongs."""

from itertools import combinations

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from arena.publishing.models import Collection, Match
from games.werewolf.rules.log import parse_log
from games.work import Work
from media.actions import draw_covers
from summaries.factual import story_from_facts
from summaries.story import Line
from tests.support.bots import bot_game
from tests.support.browser import assert_accessible, assert_fits
from tests.support.matches import published

MARKUP = """</script>"><img src=x class=leak>"""


def collect(match, title="Best"):
    Collection.objects.create(slug="best", title=title, description=title).entries.create(
        match=match
    )


def overlap(a, b):
    return all(
        a[start] < b[start] + b[size] - 1 and b[start] < a[start] + a[size] - 1
        for start, size in [("x", "width"), ("y", "height")]
    )


def test_twelve_seats_fit_a_phone(watch, transactional_db):
    match = published(bot_game("wolf-king-12", language="zh"), audio=True)
    page = watch(match, phone=True, language="zh")

    page.locator(".marker").nth(1).tap()
    assert_fits(page)
    expect(page.locator(".controls")).to_be_in_viewport(ratio=1)
    seats = [seat.bounding_box() for seat in page.locator(".seat").all()]
    assert len(seats) == 12
    assert not any(overlap(a, b) for a, b in combinations(seats, 2))
    assert page.locator(".seat .portrait").first.bounding_box()["width"] >= 36
    expect(page.locator(".act:visible, .table-note:visible")).to_have_count(1)
    page.get_by_text("下载", exact=True).tap()
    assert_fits(page)
    assert_accessible(page)


def test_the_other_pages_fit_a_phone_and_are_accessible(visit, match):
    collect(match)
    page = visit("/", phone=True, tolerate="404")
    embed = f"{match.get_absolute_url()}embed/"
    for path in ["/", "/matches/", "/collections/", "/collections/best/", "/nowhere/", embed]:
        page.goto(path)
        assert_fits(page)
        assert_accessible(page)


@pytest.mark.parametrize("frame", [(560, 315), (360, 270)])
def test_a_small_frame_holds_the_table_and_the_controls(watch, match, frame):
    page = watch(match, "embed/", viewport={"width": frame[0], "height": frame[1]})

    expect(page.locator(".controls")).to_be_in_viewport(ratio=1)
    seats = [seat.bounding_box() for seat in page.locator(".seat").all()]
    assert not any(overlap(a, b) for a, b in combinations(seats, 2))


def test_an_uploaded_cover_is_scaled_to_its_card(visit, match):
    cover = draw_covers(match.game, match.live.story, Work())
    Match.objects.update(card={**match.card, "cover": cover.pk})
    page = visit("/matches/")
    assert page.locator(".cover img").bounding_box() == page.locator(".cover").bounding_box()


def test_a_stale_form_gets_a_page_of_the_site(visit, transactional_db):
    page = visit(reverse("admin:login"), tolerate="403")
    page.context.clear_cookies()
    page.locator("#login-form").evaluate("form => form.submit()")
    expect(page.get_by_role("heading", name="This form has expired")).to_be_visible()


def test_a_filter_applies_at_once_unless_it_is_typed(visit, match):
    page = visit("/matches/")
    winner = match.game.log.outcome.winner

    page.get_by_label("Result").select_option(winner)
    page.wait_for_url(f"/matches/?result={winner}")
    expect(page.locator(".card")).to_have_count(1)

    page.get_by_label("Language").press("ArrowDown")
    page.get_by_label("Language").press("ArrowDown")
    page.get_by_role("button", name="Apply filters").click()
    page.wait_for_url(f"/matches/?result={winner}&language=zh")
    expect(page.get_by_text("No matches here")).to_be_visible()


def test_without_scripts_there_are_the_audio_the_summary_and_the_transcript(visit, match):
    page = visit(match.get_absolute_url(), java_script_enabled=False)
    line = match.live.story.summary[-2]

    expect(page.locator("audio[controls]")).to_be_visible()
    expect(page.locator(".controls")).to_be_hidden()
    page.get_by_role("link", name=line.text).click()
    expect(page.locator(".passage:target")).to_be_in_viewport()


def test_markup_stays_text_everywhere(watch, transactional_db):
    document = bot_game("quick-6").model_dump(mode="json")
    for player in document["players"]:
        player["name"] = f"{player['seat']}{MARKUP}"
    for event in document["events"]:
        event |= {field: MARKUP for field in ("text", "reasoning") if field in event}
    log = parse_log(document)
    match = published(log, story_from_facts(log).model_copy(update={"title": Line(text=MARKUP)}))
    collect(match, MARKUP)
    speech = next(event for event in log.events if event.type == "speech")

    page = watch(match, f"#event-{speech.seq}")
    page.locator(".marker").first.hover()
    for place in [
        "h1.spoiler",
        ".seat.lit",
        ".mind-head",
        ".mind-thoughts",
        ".preview",
        ".cast.spoiler",
    ]:
        expect(page.locator(place)).to_contain_text("<img src=x")
    assert page.title() == f"{MARKUP} · Wolfcast"
    expect(page.locator(".leak")).to_have_count(0)
    embed = f"{match.get_absolute_url()}embed/"
    for path in [embed, "/", "/matches/", "/collections/", "/collections/best/"]:
        page.goto(path)
        expect(page.locator("main")).to_contain_text(MARKUP)
        expect(page.locator(".leak")).to_have_count(0)
