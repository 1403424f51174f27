from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from arena.partners.models import Change
from arena.pipeline.jobs.dispatch import submit
from arena.pipeline.jobs.models import Job
from arena.publishing.actions import attach_recording, publish_match, withdraw_match
from arena.publishing.editing import save_draft
from arena.publishing.models import Collection, Match
from arena.publishing.previews import preview_path
from media.queries import voice_names
from summaries.story import Line
from tests.support.bots import bot_game
from tests.support.desk import Screen, said, staff, work
from tests.support.matches import drafted, published
from tests.support.story_writer import seq_of
from tests.support.voices import excerpt, plain_story


def changes():
    return list(Change.objects.order_by("pk").values_list("kind", flat=True))


def hours_from_now(hours):
    return f"{timezone.localtime() + timedelta(hours=hours):%Y-%m-%dT%H:%M}"


def test_edits_to_a_live_match_stay_in_a_draft(publisher, client, live):
    screen = Screen(publisher, live)
    screen.press("sign:summary-0", summary_0_text="A new opening.", summary_0_reason="Seen.")
    assert "A new opening." not in client.get(live.get_absolute_url()).text
    screen.press("publish")
    assert "A new opening." in client.get(live.get_absolute_url()).text
    assert client.get(f"{live.get_absolute_url()}audio.mp3").status_code == 200


@pytest.mark.parametrize("command", ["publish", "schedule", "withdraw", "feature:on", "send_back"])
def test_an_editor_cannot_do_a_publishers_work(editor, live, command):
    assert Screen(editor, live).press(command, title_text="Mine").status_code == 403
    assert live.revisions.count() == 1


def test_a_match_is_submitted_and_sent_back_with_a_note(editor, publisher, draft):
    Screen(editor, draft).press("submit")
    assert "In review" in publisher.get("/admin/").text.partition("Matches to review")[2]
    Screen(publisher, draft).press("send_back", note="The title is dull.")
    assert "The title is dull." in Screen(editor, draft).response.text
    assert not Match.objects.get().in_review


def test_the_scheduled_revision_goes_live_on_time_and_no_later_edit(publisher, draft, pass_time):
    screen, approved = Screen(publisher, draft), draft.latest
    assert "has passed" in said(screen.press("schedule", when=hours_from_now(-1)))
    screen.press("schedule", when=hours_from_now(9))
    work("release")
    screen.press("schedule", when=hours_from_now(2))
    screen.press(title_text="An afterthought")
    work("release")
    assert (Job.objects.get(stage="release").status, changes()) == ("waiting", [])

    pass_time(hours=3)
    work("release")
    draft.refresh_from_db()
    assert (draft.live, draft.scheduled, changes()) == (approved, None, ["published"])


@pytest.mark.parametrize("command", ["unschedule", "withdraw"])
def test_a_cancelled_schedule_publishes_nothing(publisher, draft, pass_time, command):
    screen = Screen(publisher, draft)
    screen.press("schedule", when=hours_from_now(1))
    work("release")
    screen.press(command)
    pass_time(hours=2)
    work("release")
    assert (Job.objects.get(stage="release").status, changes()) == ("done", [])


def test_partners_hear_of_each_real_change_once(publisher, live):
    assert changes() == ["published", "updated"]  # The second is its audio.
    publish_match(live)
    attach_recording(live.live, live.live.recording)
    screen = Screen(publisher, live)
    screen.press(summary_1_DELETE="on")
    assert len(changes()) == 2
    for command in ["publish", "publish", "withdraw", "withdraw", "feature:on", "publish"]:
        screen.press(command)
    assert changes()[2:] == ["updated", "withdrawn", "published"]


def test_a_preview_link_shows_one_draft_to_anyone_until_it_ends(editor, client, live, monkeypatch):
    screen = Screen(editor, live)
    link = screen.press("preview", summary_0_text="Not yet public.").redirect_chain[0][0]
    page = client.get(link)
    assert "Not yet public." in page.text
    assert ("noindex" in page["X-Robots-Tag"], "no-store" in page["Cache-Control"]) == (True, True)
    assert client.get(f"{link}audio.mp3").status_code == 200
    assert client.get(f"{link[:-3]}xx/").status_code == 404

    for end in (lambda: Screen(editor, live).press("end_links"), lambda: withdraw_match(live)):
        link = preview_path(Match.objects.get().latest)
        assert client.get(f"{link}log.json").status_code == 200
        end()
        assert client.get(link).status_code == client.get(f"{link}log.json").status_code == 404
    monkeypatch.setattr("arena.publishing.previews.LIFETIME", timedelta(seconds=-1))
    assert client.get(preview_path(Match.objects.get().latest)).status_code == 404


def test_bulk_actions_go_on_past_a_refused_match(editor, publisher, client, draft):
    unsound = draft.latest.story.model_copy(update={"title": Line(text="Unfounded")})
    refused = drafted(bot_game("quick-6"), unsound)
    url, chosen = reverse("admin:arena_match_changelist"), [draft.pk, refused.pk]

    def act(user, action, **more):
        return user.post(url, {"action": action, "_selected_action": chosen, **more}, follow=True)

    act(editor, "publish", command="go")
    assert "Matches selected: 2." in act(publisher, "publish").text
    seen = [f"{match.pk}:{match.latest_id}" for match in (draft, refused)]
    assert not changes()
    told = said(act(publisher, "publish", command="go", seen=seen))
    assert "Unfounded" in told
    assert "Done: 1 match." in told
    act(publisher, "feature")
    assert "Featured match" in client.get("/").text

    best = Collection.objects.create(slug="best", title="Best")
    assert "Best" in act(publisher, "collect").text
    for _ in range(2):
        act(publisher, "collect", collection=best.pk, command="go")
    assert [entry.position for entry in best.entries.all()] == [1, 2]

    act(publisher, "withdraw")
    assert changes()[-1] != "withdrawn"
    act(publisher, "withdraw", command="go")
    assert changes()[-1] == "withdrawn"


def test_collections_with_chinese_titles_get_addresses(publisher, draft):
    fields = {"title": "名局", "position": 0, "entries-TOTAL_FORMS": 0, "entries-INITIAL_FORMS": 0}
    publisher.post(reverse("admin:arena_collection_add"), fields)
    bulk = {"action": "collect", "_selected_action": draft.pk, "command": "go", "title": "翻盘"}
    publisher.post(reverse("admin:arena_match_changelist"), bulk)
    made = [(each.slug, each.entries.count()) for each in Collection.objects.all()]
    assert made == [("collection", 0), ("collection-2", 1)]


def test_a_published_match_with_edits_is_among_the_drafts(editor, live):
    def drafts():
        listed = editor.get(reverse("admin:arena_match_changelist"), {"state": "draft"})
        return set(listed.context["cl"].result_list)

    never_published = drafted(bot_game("quick-6"))
    assert drafts() == {never_published}
    Screen(editor, live).press(summary_1_DELETE="on")
    assert drafts() == {never_published, live}


def test_audio_is_made_anew_for_a_recast_voice_and_a_hidden_line(transactional_db, settings):
    settings.WOLFCAST_VOICE_ENGINE = "espeak"
    match, user = published(excerpt("Rude words.", "Fine."), plain_story()), staff("publisher")
    submit(["voice"], match.game)
    work("voice")

    def saved(**changes):
        base = Match.objects.get().latest
        revision = save_draft(match, base.content.model_copy(update=changes), user, base)
        assert revision.recording is None
        return revision

    hiding = saved(hidden=frozenset([1]))
    publish_match(match, user)
    recast = saved(voices={2: voice_names("en")[-1]})
    work("voice")
    recordings = [revision.recording for revision in match.revisions.order_by("pk")]
    assert len(set(recordings)) == 3
    assert ["Rude" in str(each.timeline_data) for each in recordings] == [True, False, False]
    assert (match.live, match.latest) == (hiding, recast)
    assert not recast.content.sounds_like(recast.content.model_copy(update={"cover_id": 1}))


def test_a_sentence_links_to_its_last_round_and_not_to_its_background(editor, draft):
    shot = seq_of(draft.game.log, type="shot")
    page = Screen(editor, draft).press("preview", summary_0_events=f"1, {shot}")
    assert page.context["summary"][0]["passage"].seq == shot
