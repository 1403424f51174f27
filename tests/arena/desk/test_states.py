"""Each label says what is so now, and not what was so when it was stored."""

import re
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from arena.pipeline.jobs.models import Job
from arena.publishing.models import Match
from games.actions.playing import start_game
from games.models import Contestant, ModelCall
from games.models.tournaments import Tournament
from games.werewolf.rules.board import builtin_boards
from tests.support.desk import Screen, work
from tests.support.matches import published
from tests.support.story_writer import known_game


def pills(response):
    return re.findall(r'class="pill" data-tone="\w+">(.*?)<', response.text)


def job_of(game, late=-2, **fields):
    due = timezone.now() - timedelta(minutes=late)
    return Job.objects.create(game=game, subject=game.pk, due_at=due, **fields)


@pytest.mark.parametrize(
    ("engine", "job", "at_the_desk", "on_the_site"),
    [
        ("none", {"stage": "voice"}, "the voices are off", "none"),
        ("offline", None, "None is being made", "none"),
        ("offline", {"stage": "voice"}, "It is being made", "coming"),
        ("offline", {"stage": "judge", "then": ["voice"]}, "It is being made", "coming"),
        ("offline", {"stage": "voice", "status": "failed"}, "has stopped: see Jobs", "none"),
        ("offline", {"stage": "voice", "late": 1}, "none is running", "none"),
        ("offline", {"stage": "voice", "status": "running", "late": 1}, "none is running", "none"),
    ],
)
def test_audio_is_promised_only_while_it_is_on_its_way(
    editor, client, settings, engine, job, at_the_desk, on_the_site
):
    settings.WOLFCAST_VOICE_ENGINE = engine
    match = published(known_game())
    if job:
        job_of(match.game, **job)
    checklist = Screen(editor, match).response.context["checklist"]
    assert at_the_desk in next(item.text for item in checklist if "audio" in item.text)
    replay = client.get(f"{match.get_absolute_url()}replay.json").json()
    assert replay["sound"]["state"] == replay["episode"]["sound"]["state"] == on_the_site
    api = client.get(f"/api/v1/matches/{match.pk}/media/").json()
    assert api["audio_pending"] == (on_the_site == "coming")


def test_a_cached_page_stops_promising_audio_when_the_workers_are_gone(db, client):
    match = published(known_game())
    job_of(match.game, stage="voice")
    assert 'data-notice="coming">' in client.get(match.get_absolute_url()).text
    Job.objects.update(due_at=timezone.now() - timedelta(minutes=1))
    assert 'data-notice="none">' in client.get(match.get_absolute_url()).text


def test_a_tournament_that_goes_on_shows_its_new_budget_and_no_old_pause(
    transactional_db, operator, provider
):
    Contestant.objects.create(name="Ada", model=provider.model, input_price=1, output_price=1)
    table = {"models": ["Ada", "bot"], "board": "quick-6", "language": "en", "then": "score"}
    cup = {"name": "Cup", "games": 2, "seating": "mixed", "parallel": 1, "budget": 0}
    screen = operator.post(reverse("admin:games_tournament_add"), table | cup).url
    work("tournament")
    tournament = Tournament.objects.get()
    game = reverse("admin:games_game_change", args=[tournament.fixtures.first().game_id])
    for url in (screen, game, "/admin/"):
        assert "paused at its budget" in operator.get(url).text

    operator.post(reverse("admin:games_tournament_change", args=[tournament.pk]), {"budget": 7})
    for url in (screen, game, "/admin/"):
        page = operator.get(url)
        assert set(pills(page)) == {"Queued"} and "at its budget" not in page.text
    assert "<dd>$7.00</dd>" in operator.get(screen).text
    assert 'id="budget" data-live="7' in operator.get(screen).text


@pytest.mark.parametrize(
    ("job", "label"),
    [
        (None, "Not being played"),
        ({"status": "queued", "error": "It crashed once."}, "Queued"),
        ({"status": "waiting"}, "Playing"),
        ({"status": "running", "late": 1}, "No worker"),
        ({"status": "failed", "error": "It crashed."}, "Failed"),
    ],
)
def test_a_game_stands_where_its_job_does(operator, job, label):
    game = start_game(builtin_boards()["quick-6"], ["human"], language="en", seed=1)
    if job:
        job_of(game, stage="play", **job)
    desk = operator.get("/admin/")
    assert set(pills(desk)) == {label}
    assert ("It crashed" in desk.text) == (label == "Failed")
    assert ("no worker is taking them" in desk.text) == (label == "No worker")
    followed = operator.get(reverse("admin:follow_state", args=[game.pk])).json()["desk"]
    assert followed["status"] == label


def test_a_try_a_call_and_a_schedule_that_nobody_sees_to_say_so(operator, draft):
    past = timezone.now() - timedelta(minutes=5)
    ada = Contestant.objects.create(name="Ada", model="openai/ada")
    Job.objects.create(stage="try", subject=ada.pk, due_at=past)
    ModelCall.objects.create(contestant=ada, prompt=[], held_until=past)
    Match.objects.update(scheduled=draft.latest, scheduled_for=past)
    lists = {"games_contestant": "No worker", "games_modelcall": "Lost", "arena_match": "Overdue"}
    for model, label in lists.items():
        assert pills(operator.get(reverse(f"admin:{model}_changelist"))) == [label]


def test_a_screen_that_looks_again_leaves_a_message_for_the_tab_that_it_is_for(operator):
    jobs = reverse("admin:arena_job_changelist")
    job = Job.objects.create(stage="voice", subject="gone", status="failed")
    operator.post(jobs, {"action": "dismiss", "_selected_action": job.pk})
    operator.get(jobs, headers={"Desk-Poll": "1"})
    assert "Jobs given up: 1." in operator.get(jobs).text
    assert "Jobs given up" not in operator.get(jobs).text
