"""What goes out is what was seen, by every way to the public."""

import io
import re
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse
from django.utils import timezone

from arena.pipeline import registry
from arena.pipeline.jobs.dispatch import submit
from arena.pipeline.jobs.models import Job
from arena.publishing.actions import publish_match, withdraw_match
from arena.publishing.models import Collection, Match
from games.core.errors import WolfcastError
from tests.support.bots import bot_game
from tests.support.debates import debate_log
from tests.support.desk import Screen, said, work
from tests.support.matches import drafted, published
from tests.support.story_writer import known_game, seq_of

RUDE = "Seat nine is a walking disgrace to this table."
LOG = known_game("en", "Nothing to add.", RUDE)
SPEECH = seq_of(LOG, type="speech", text=RUDE)


@pytest.fixture(autouse=True)
def _without_media(monkeypatch):
    for stage in ("voice", "covers"):
        monkeypatch.setitem(registry.RUNS, stage, lambda job, work: None)


def fresh(match):
    return Match.objects.get(pk=match.pk)


def schedule(screen, **changes):
    when = f"{timezone.localtime() + timedelta(hours=1):%Y-%m-%dT%H:%M}"
    assert "is scheduled" in said(screen.press("schedule", when=when, **changes))


def bulk(client, action, *matches, **more):
    fields = {"action": action, "_selected_action": [match.pk for match in matches], **more}
    return client.post(reverse("admin:arena_match_changelist"), fields, follow=True)


def boxes(page, state=""):
    return re.findall(rf'name="seen" value="([^"]+)"{state}', page.text)


@pytest.mark.parametrize("more", [{}, {"own_tags": "afterthought"}])
def test_a_line_hidden_after_scheduling_does_not_go_out(editor, publisher, pass_time, more):
    match = drafted(LOG)
    schedule(Screen(publisher, match))
    page = Screen(editor, match).press(hidden=[SPEECH], **more)
    assert "goes out without the line that was hidden since" in page.text
    pass_time(hours=2)
    work("release")
    match = fresh(match)
    assert (match.live.hidden, match.live.own_tags, match.has_draft) == ([SPEECH], [], bool(more))
    log = editor.get(f"{match.get_absolute_url()}log.json").json()
    assert RUDE not in str(next(event for event in log["events"] if event["seq"] == SPEECH))


def test_evidence_withheld_after_scheduling_does_not_go_out(publisher, pass_time):
    match = drafted(debate_log())
    screen = Screen(publisher, match)
    schedule(screen, evidence_released="on")
    assert "without the evidence" in screen.press(evidence_released=[], own_tags="later").text
    pass_time(hours=2)
    work("release")
    assert not fresh(match).live.evidence_released


def test_a_scheduled_story_that_repeats_a_line_hidden_since_is_stopped(publisher, pass_time):
    match = drafted(LOG)
    screen = Screen(publisher, match)
    screen.press("sign:summary-0", summary_0_text=f"“{RUDE}”", summary_0_reason="It was said.")
    schedule(screen)
    page = screen.press(hidden=[SPEECH], summary_0_DELETE="on")
    of_draft, _, of_schedule = page.text.partition("The checklist of what will go out")
    assert "Blocks publishing" not in of_draft and "repeats hidden words" in of_schedule
    pass_time(hours=2)
    work("release")
    assert not fresh(match).is_published
    assert "repeats hidden words" in Job.objects.get(stage="release").error
    assert "is not published yet" in Screen(publisher, match).response.text


def test_bulk_publishing_shows_each_draft_and_leaves_other_peoples_unticked(editor, publisher):
    edited, plain, overtaken = published(LOG), drafted(known_game()), drafted(bot_game("quick-6"))
    Screen(editor, edited).press(own_tags="halfdone")
    matches = edited, plain, overtaken
    page = bulk(publisher, "publish", *matches)
    assert "<ins>halfdone</ins>" in page.text and "An editor has changed its draft" in page.text
    assert len(boxes(page)) == 3

    assert "none is published" in said(bulk(publisher, "publish", *matches, command="go"))
    Screen(editor, overtaken).press(own_tags="meanwhile")
    told = said(bulk(publisher, "publish", *matches, command="go", seen=boxes(page, " checked")))
    assert "newer draft" in told and "Done: 1 match." in told
    assert [fresh(match).has_draft for match in matches] == [True, False, True]

    withdraw_match(edited)
    told = said(bulk(publisher, "publish", edited, command="go", seen=boxes(page)))
    assert "withdrawn after you opened it" in told and not fresh(edited).is_published


@pytest.mark.parametrize("command", ["publish", "schedule"])
def test_an_old_tab_does_not_undo_a_withdrawal(publisher, command):
    match = published(LOG)
    stale = Screen(publisher, match)
    withdraw_match(match)
    when = f"{timezone.localtime() + timedelta(hours=1):%Y-%m-%dT%H:%M}"
    assert "withdrawn after you opened it" in said(stale.press(command, when=when))
    assert (fresh(match).is_withdrawn, fresh(match).scheduled) == (True, None)
    assert "is published" in said(stale.press("publish"))


def test_publishing_in_code_refuses_a_draft_newer_than_the_callers(editor, draft):
    Screen(editor, draft).press(own_tags="meanwhile")
    with pytest.raises(WolfcastError, match="newer draft"):
        publish_match(draft)


@pytest.mark.parametrize("typed", [{}, {"own_tags": "mine"}, {"own_tags": "!!!"}])
def test_withdrawing_waits_for_no_draft_and_no_form(editor, publisher, client, typed):
    match = published(LOG)
    stale = Screen(publisher, match)
    Screen(editor, match).press(summary_1_DELETE="on")
    page = stale.press("withdraw", **typed)
    assert "The match is withdrawn." in said(page)
    assert client.get(match.get_absolute_url()).status_code == 404
    assert (stale.fields["own_tags"], bool(page.redirect_chain)) == (
        typed.get("own_tags", ""),
        not typed,
    )
    assert match.revisions.count() == 2


@pytest.mark.parametrize(
    ("command", "changes", "reason"),
    [
        ("save", {"own_tags": "halfdone"}, "An editor has changed"),
        ("submit", {}, "in review"),
        ("schedule", {"when": f"{timezone.now().year + 2}-01-01T00:00"}, "scheduled"),
    ],
)
def test_the_pipeline_leaves_a_draft_that_people_have_a_hand_in(
    publisher, draft, command, changes, reason
):
    Screen(publisher, draft).press(command, **changes)
    with pytest.raises((CommandError, WolfcastError), match=reason):
        call_command("produce", draft.pk, "--publish", stdout=io.StringIO(), stderr=io.StringIO())
    assert not fresh(draft).is_published


def test_no_job_undoes_a_withdrawal_but_the_command_that_names_the_match_does(db):
    match = published(LOG)
    submit(["publish"], match.game)
    withdraw_match(match)
    work("publish")
    assert fresh(match).is_withdrawn
    assert "It was withdrawn" in str(Job.objects.get(stage="publish", status="done").notes)
    call_command("produce", match.pk, "--publish", stdout=io.StringIO(), stderr=io.StringIO())
    assert fresh(match).is_published


def test_the_match_featured_last_leads_and_the_desk_says_why_one_does_not(publisher, client):
    old, new, unpublished = published(LOG), published(bot_game("quick-6")), drafted(known_game())

    def lead(language="en"):
        return client.get("/", headers={"Accept-Language": language}).context["featured"]

    bulk(publisher, "feature", new)
    assert "It leads the home page." in said(Screen(publisher, old).press("feature:on"))
    assert lead() == old
    assert "featured last" in Screen(publisher, new).response.text
    assert "until it is published" in said(bulk(publisher, "feature", unpublished))

    chinese = published(known_game("zh"))
    assert "another language" in said(bulk(publisher, "feature", chinese))
    assert (lead(), lead("zh")) == (old, chinese)
    bulk(publisher, "feature", new)
    assert lead() == new


def test_entries_added_at_a_collections_end_are_saved_there(publisher):
    first, second, third, dragged = (drafted(bot_game("quick-6", seed)) for seed in range(4))
    best = Collection.objects.create(slug="best", title="Best")
    entry = best.entries.create(match=first, position=1)
    url = reverse("admin:arena_collection_change", args=[best.pk])
    [inline] = publisher.get(url).context["inline_admin_formsets"]
    untouched = inline.formset.empty_form["position"].value()
    fields = {"title": "Best", "position": 0, "entries-TOTAL_FORMS": 5, "entries-INITIAL_FORMS": 1}
    fields["entries-4-position"] = 4  # a blank row, numbered by the drag
    rows = [(first, 1), (dragged, 0), (second, untouched), (third, untouched)]
    for number, (match, position) in enumerate(rows):
        fields[f"entries-{number}-match"] = match.pk
        fields[f"entries-{number}-position"] = "" if position is None else position
    publisher.post(url, fields | {"entries-0-id": entry.pk})
    assert [each.match for each in best.entries.all()] == [dragged, first, second, third]
