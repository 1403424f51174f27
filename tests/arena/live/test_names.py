"""An editor hides the name that a visitor chose."""

import pytest
from django.contrib.contenttypes.models import ContentType
from django.test import Client
from django.urls import reverse

from arena.operations.exporting import export_data
from arena.pipeline.jobs.actions import claim, enqueue, held
from arena.pipeline.jobs.models import Job
from arena.pipeline.registry import plan
from arena.publishing.actions import draft_match, publish_match
from arena.publishing.checklist import checklist
from arena.publishing.editions import edition_in
from arena.publishing.models import Match
from arena.publishing.previews import preview_path
from arena.publishing.queries import cover_of
from arena.seats.actions import COUNT_IN, set_agreement, sit_down
from arena.seats.names import hide_name
from games.actions.rating import refit_standings
from games.models import Game
from games.models.standings import Standing
from games.queries.standings import Filters
from games.work import Work
from summaries.actions import sign_off
from summaries.factual import story_from_facts
from summaries.renaming import Naming, Renaming
from summaries.story import Line
from tests.arena.test_routes import FILES
from tests.support.desk import Screen, client_of, said, staff
from tests.support.forms import form_at
from tests.support.live import next_turns, set_table, timetable, work
from tests.support.matches import add_tone
from tests.support.world import routes

pytestmark = pytest.mark.django_db

NAME = "Zorblax"
TITLE = f"{NAME} keeps silent"


@pytest.fixture
def seat(clock, finish):
    """Its match is published, under an editor's title that has the name."""
    (seat,) = set_table("seer", stages=plan(play=True, produce=True))
    sit_down(seat, NAME, True)
    game = finish(seat)
    title = Line(text=TITLE, events=(1,), author="editor")
    sign_off(game, title, editor="tester", reason="a test")
    match = draft_match(game, game.match.latest.story.model_copy(update={"title": title}))
    publish_match(match)
    enqueue(["covers"], game)
    work()
    add_tone(match)
    return seat


def press(seat, button):
    editor = client_of(staff("editor", button))
    url = reverse(f"admin:arena_chosenname_{button}", args=[seat.pk])
    form = form_at(editor, reverse("admin:arena_chosenname_changelist"), url)
    return editor.post(url, form, follow=True)


def addresses(match, seat, key):
    """Every route that takes nothing but this game, this seat and this row."""
    values = {"game_id": match.pk, "id": match.pk, "seat": seat.player.seat, "key": key}
    for name, parameters in routes():
        if not name.startswith("admin:") and set(parameters) <= set(values):
            own = values | ({"id": key} if name == "api:model" else {})
            yield reverse(name, kwargs={each: own[each] for each in parameters}) + (
                "?pool=people" if name.endswith(("leaderboard", "models")) else ""
            )
    yield from (match.get_absolute_url() + name for name in FILES.split())
    yield preview_path(match.latest)


def showing(urls):
    pages = {url: Client().get(url) for url in urls}
    assert all(page.status_code < 500 for page in pages.values())
    return [url for url, page in pages.items() if NAME.encode() in page.getvalue()]


def test_a_hidden_name_leaves_every_public_route_at_once(seat, clock, client, settings, tmp_path):
    settings.WOLFCAST_API_ANONYMOUS_RATE = 10_000
    match = Match.objects.get()
    edition = edition_in(match.game, "zh")
    publish_match(draft_match(edition, story_from_facts(edition.log)))
    key = Standing.objects.filter(name=NAME).first().key
    urls = {url for each in Match.objects.all() for url in addresses(each, seat, key)}
    sealed = match.game.sealed.document
    assert len(showing(urls)) > 25

    clock.advance(1)
    assert "is hidden" in str(said(press(seat, "hide")))

    assert not showing(urls)
    assert match.pk not in client.get(f"/matches/?q={NAME}").text
    assert "Guest keeps silent" in client.get(match.get_absolute_url()).text
    for name in ("audio.mp3", "cover.jpg"):
        assert client.get(match.get_absolute_url() + name).status_code == 404
    export_data(tmp_path / "data", Filters(), Work())
    exported = "".join(path.read_text() for path in tmp_path.glob("data/**/*.*"))
    assert match.pk in exported
    assert NAME not in exported
    assert Game.objects.get().sealed.document == sealed

    work()
    assert "Guest" in client.get("/leaderboard/?pool=people").text
    for each in Match.objects.all():
        assert cover_of(each.live)
        assert [item for item in checklist(each.live) if item.blocking and not item.passed] == []
        assert each.game.jobs.filter(stage="voice", status=Job.Status.QUEUED).exists()


def test_a_name_can_be_shown_again(seat, clock, client):
    before = Match.objects.get().live.story
    press(seat, "hide")
    hidden = Match.objects.get().live.story
    assert hidden.model_dump_json() == before.model_dump_json().replace(NAME, "Guest")
    clock.advance(1)
    press(seat, "show")
    work()

    assert Match.objects.get().live.story == before
    assert Game.objects.get().log.player(seat.player.seat).name == NAME
    assert NAME in client.get("/leaderboard/?pool=people").text


def test_nothing_brings_a_hidden_name_back(seat, client, finish):
    stale = Match.objects.get().live.story
    voicing = claim(enqueue(["voice"], seat.table.game).pk)
    hide_name(NAME, None)
    assert not held(voicing).exists()

    (later,) = set_table("witch")
    sit_down(later, NAME.upper(), True)
    finish(later)
    set_agreement(seat, True)
    refit_standings(Work())
    assert set(Standing.objects.filter(kind="human").values_list("name", flat=True)) == {"Guest"}

    match = Match.objects.get()
    draft = match.revisions.create(title=TITLE, story_data=stale.model_dump(mode="json"))
    assert any("name that is hidden" in item.text for item in checklist(draft) if item.blocking)


def test_two_editors_work_is_joined_across_the_hiding_of_a_name(seat):
    match = Match.objects.get()
    first = Screen(client_of(staff("editor", "first")), match)
    first.press(summary_0_text=f"{NAME} sat down.")
    second = Screen(client_of(staff("editor", "second")), match)
    first.press(summary_0_text=f"{NAME} sat down early.")
    hide_name(NAME, None)
    theirs = Match.objects.get().latest.story

    assert second.press(summary_0_ORDER="99").context["conflict"]["clashes"] == []
    second.press()
    moved = (*theirs.summary[1:], theirs.summary[0])
    assert moved[-1].text == "Guest sat down early."
    assert Match.objects.get().latest.story == theirs.model_copy(update={"summary": moved})


def test_the_editor_is_told_where_a_player_said_the_name(clock, move):
    (seat,) = set_table("seer")
    sit_down(seat, NAME, True)
    while turns := next_turns(clock, seat):
        move(*turns[0], text=f"I am {NAME}.")
    assert f"a player said in {seat.table_id}" in str(said(press(seat, "hide")))


def test_a_person_who_answers_before_any_worker_has_run_keeps_their_name(clock, move, finish):
    wolves = set_table("werewolf", "werewolf")
    for seat, name in zip(wolves, (NAME, "Other"), strict=True):
        sit_down(seat, name, True)
    clock.advance(COUNT_IN.seconds)
    ((number, turn),) = timetable(seat).turns.items()
    assert move(next(s for s in wolves if s.player.seat == number), turn).json()["counted"]
    seat = wolves[0]
    assert finish(*wolves).log.player(seat.player.seat).name == NAME


def test_the_list_gives_no_private_link_away(clock):
    (seat,) = set_table("seer")
    sit_down(seat, NAME, False)
    editor, url = client_of(staff("editor")), reverse("admin:arena_chosenname_changelist")
    page = editor.get(url).text
    assert NAME in page
    assert seat.token not in page
    assert editor.get(f"{url}?token__startswith={seat.token[0]}").status_code == 400
    for kind in ContentType.objects.filter(model__in=["seat", "chosenname"]):
        assert editor.get(reverse("admin:view_on_site", args=[kind.pk, seat.pk])).status_code == 404


@pytest.mark.parametrize(
    ("name", "written", "expected"),
    [
        ("Al", "AL also trusts Al.", "Guest also trusts Guest."),
        ("小狼", "小狼投了票。", "Guest投了票。"),
        ("a.b\\1", "a.b\\1, not axb\\1", "Guest, not axb\\1"),
        ("wolf", "No wolf is left.", "No wolf is left."),
        ("7", "Seat 7 is out.", "Seat 7 is out."),
    ],
)
def test_only_the_name_is_replaced(name, written, expected):
    before, after = (Naming(each, [Line(text=f"{each} finds a wolf.")]) for each in (name, "Guest"))
    renaming = Renaming(before, after)
    assert renaming.line(Line(text=written)).text == expected
    assert renaming.line(before.built[0]) == after.built[0]
