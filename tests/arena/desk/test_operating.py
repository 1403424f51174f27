import gzip
import sys
from decimal import Decimal

import pytest
from django.contrib.auth.models import Group, Permission
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management.sql import emit_post_migrate_signal
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from arena.pipeline.jobs.models import Job
from arena.presentation.client_address import client_address
from arena.publishing.models import Match
from games.models import Contestant, Game
from games.models.tournaments import Tournament
from summaries.models.audits import Audit
from tests.support.bots import bot_game
from tests.support.desk import PASSWORD, said, staff, work
from tests.support.matches import drafted
from tests.support.provider import Fault

TABLE = {"board": "quick-6", "language": "en", "then": "score"}


@pytest.fixture
def without_litellm(monkeypatch):
    """Loading it fails, until the test lets a worker take over."""

    def refuse():
        pytest.fail("a web process loaded LiteLLM")

    with monkeypatch.context() as patch:
        patch.setattr(sys.modules["games.llm.library"], "litellm", refuse)
        yield patch


def test_uploads_become_drafts_and_a_bad_file_is_named(editor):
    log = bot_game("quick-6").model_dump_json().encode()
    files = {"a.json": log, "again.json.gz": gzip.compress(log), "<i>.json": b"{"}
    uploads = [SimpleUploadedFile(name, content) for name, content in files.items()]
    url = reverse("admin:arena_match_add")
    response = editor.post(url, {"logs": uploads, "produce": "on"}, follow=True)

    assert "1 game imported, 1 already stored, 1 refused." in said(response)
    assert "&lt;i&gt;.json" in response.text
    work("score", "read", "story")
    assert Match.objects.get().latest.title[:12] in editor.get("/admin/").text
    assert "required" in editor.post(url).text


def test_a_model_is_registered_tried_and_retried(
    transactional_db, operator, provider, without_litellm
):
    fields = {"name": "Ada", "model": provider.model, "parameters": ""}
    operator.post(reverse("admin:games_contestant_add"), fields)
    without_litellm.undo()
    provider.script += [Fault(401, "bad key")]
    work("try")
    job = Job.objects.get(stage="try")
    assert job.status == "paused"
    assert reverse("admin:arena_job_retry", args=[job.pk]) in operator.get("/admin/").text

    operator.post(reverse("admin:arena_job_retry", args=[job.pk]))
    work("try")
    assert "It answers" in operator.get(reverse("admin:games_contestant_changelist")).text
    assert "one game, in every seat" in operator.get(f"/admin/arena/job/{job.pk}/change/").text


@pytest.mark.parametrize("screen", ["games_contestant_changelist", "games_game_add"])
def test_a_retired_model_is_marked(operator, without_litellm, screen):
    Contestant.objects.create(name="<Old>", model="deepseek/deepseek-chat")
    page = operator.get(reverse(f"admin:{screen}")).text
    assert "Retired on 2026-07-24" in page and "<Old>" not in page


def test_a_game_pauses_at_its_budget_and_goes_on_with_more(
    transactional_db, operator, editor, provider, without_litellm
):
    Contestant.objects.create(name="Ada", model=provider.model, input_price=1, output_price=1)
    fields = TABLE | {"models": ["Ada", "bot"], "people": 0, "budget": "0"}
    operator.post(reverse("admin:games_game_add"), fields)
    without_litellm.undo()
    work("play")
    game = Game.objects.get(status="paused")
    assert game.pk in operator.get("/admin/").text
    assert game.pk not in editor.get("/admin/").text
    assert (
        editor.post(reverse("admin:arena_job_retry", args=[game.jobs.get().pk])).status_code == 404
    )

    screen = reverse("admin:games_game_change", args=[game.pk])
    assert editor.post(screen, {"budget": "5"}).status_code == 403
    refused = operator.post(screen, {"budget": "4.12345"}).text
    assert 'value="4.12345"' in refused and "4 decimal places" in refused
    operator.post(screen, {"budget": "5"})
    work("play")
    assert Game.objects.get().status == "finished"
    spent = operator.get("/admin/").context["spending"]()
    assert spent["today"] == Decimal("0.0011") * len(provider.requests)
    assert "Spending" not in editor.get("/admin/").text


def test_a_game_with_a_person_leads_to_the_private_link(operator):
    url = reverse("admin:games_game_add")
    assert "/seat/" in operator.post(url, TABLE | {"people": 1}, follow=True).text
    assert "Choose a model" in operator.post(url, TABLE | {"people": 0}).text
    assert "valid choice" in operator.post(url, TABLE | {"people": 1, "then": "publish"}).text
    assert Game.objects.count() == 1


def test_a_tournament_is_estimated_played_and_its_best_game_made(
    transactional_db, operator, editor
):
    fields = TABLE | {"name": "Cup", "games": 2, "seating": "camps", "parallel": 1}
    fields |= {"models": ["bot", "bot/random"], "command": "estimate"}
    url = operator.post(reverse("admin:games_tournament_add"), fields).url
    work("estimate", "tournament")
    assert "bot/random: $0.00" in operator.get(url).text
    assert not Game.objects.exists()

    operator.post(reverse("admin:games_tournament_change", args=[Tournament.objects.get().pk]))
    work("tournament")
    assert "2 / 2" in operator.get(url).text
    best = Tournament.objects.get().fixtures.order_by("-drama").first().game_id
    make = reverse("admin:arena_match_make", args=[best])
    assert make in editor.get("/admin/").text
    editor.post(make)
    work("score", "read", "story")
    assert Match.objects.get().pk == best


def test_a_tournament_of_models_starts_without_litellm(operator, without_litellm):
    Contestant.objects.create(name="Ada", model="openai/ada")
    fields = TABLE | {"name": "Cup", "games": 2, "seating": "mixed", "parallel": 1, "budget": 3}
    operator.post(reverse("admin:games_tournament_add"), fields | {"models": ["Ada", "bot"]})
    assert (Tournament.objects.get().budget.limit, Job.objects.get().stage) == (3, "tournament")


def test_an_audit_is_started_pauses_at_its_budget_and_goes_on(
    transactional_db, operator, provider, without_litellm
):
    ada = Contestant.objects.create(name="Ada", model=provider.model, input_price=1, output_price=1)
    fields = {"contestants": [ada.pk], "suite": "work", "size": 2, "budget": 0}
    url = operator.post(reverse("admin:summaries_audit_add"), fields).url
    without_litellm.undo()
    work("audit")
    assert "It paused at its budget" in operator.get(url).text

    operator.post(url, {"budget": 1})
    work("audit")
    assert (Audit.objects.get().budget.limit, len(provider.requests)) == (1, 16)
    assert "Lucky trust" in operator.get(url).text


def test_jobs_are_listed_by_what_they_work_on_and_can_be_given_up(operator, draft):
    ada = Contestant.objects.create(name="Ada", model="openai/ada")
    subjects = {"try": ada.pk, "rewrite": f"{draft.pk}:title", "audit": "bcdfg", "estimate": 999}
    for stage, subject in subjects.items():
        job = Job.objects.create(stage=stage, subject=subject, status="failed")
    Job.objects.create(stage="voice", subject=draft.pk, game=draft.game, status="failed")
    url = reverse("admin:arena_job_changelist")
    listed = operator.get(url, {"status__in": "failed,paused"}).context["cl"].result_list
    assert [job.subject_name for job in listed] == [str(draft), "999", "bcdfg", str(draft), "Ada"]

    operator.post(url, {"action": "dismiss", "_selected_action": job.pk})
    assert not Job.objects.filter(stage="estimate")


@pytest.mark.parametrize("path", ["", "arena/match/", "games/game/"])
def test_lists_have_a_constant_number_of_queries(admin_client, path):
    counts = []
    for seeds in ([1], [2, 3]):
        for seed in seeds:
            drafted(bot_game("quick-6", seed))
        with CaptureQueriesContext(connection) as queries:
            assert admin_client.get(f"/admin/{path}").status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_migrating_restores_the_groups_and_keeps_what_was_added(db):
    extra = Permission.objects.get(codename="view_game")
    Group.objects.get(name="editor").permissions.set([extra])
    Group.objects.get(name="operator").delete()
    emit_post_migrate_signal(0, False, "default")
    assert staff("editor").has_perms(["games.view_game", "arena.change_match"])
    assert staff("operator").has_perm("arena.add_apikey")


def test_failed_logins_lock_that_address_out_and_no_other(db, client, settings):
    staff("editor")

    def log_in(password, address):
        fields = {"username": "editor", "password": password}
        return client.post("/admin/login/", fields, REMOTE_ADDR=address).status_code

    tries = [log_in("guess", "192.0.2.1") for _ in range(settings.AXES_FAILURE_LIMIT)]
    assert set(tries[:-1]) == {200}
    assert (log_in(PASSWORD, "192.0.2.1"), log_in(PASSWORD, "192.0.2.2")) == (429, 302)


@pytest.mark.parametrize(
    ("site", "forwarded", "address"),
    [
        ("http://example.org", "192.0.2.7", "127.0.0.1"),
        ("https://example.org", "192.0.2.1, 192.0.2.7", "192.0.2.7"),
        ("https://example.org", "nonsense", "127.0.0.1"),
    ],
)
def test_only_the_proxys_own_word_names_a_visitor(rf, settings, site, forwarded, address):
    settings.WOLFCAST_SITE_URL = site
    assert client_address(rf.get("/", headers={"X-Forwarded-For": forwarded})) == address
