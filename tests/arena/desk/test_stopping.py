"""Work is stopped at the desk, stays stopped, and goes on without paying twice."""

import io
import threading
from decimal import Decimal

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.urls import reverse

from arena.pipeline.jobs.actions import claim, crash, end, enqueue, take_due_jobs
from arena.pipeline.jobs.models import Job
from arena.pipeline.jobs.stopping import stop
from arena.seats.actions import sit_down, table_of
from games.actions.contestants import register_contestant
from games.actions.playing import start_game
from games.models import Game, ModelCall
from games.models.tournaments import Tournament
from games.queries.tournaments import progress_of
from games.werewolf.rules.board import builtin_boards
from summaries.actions.auditing import plan_audit
from tests.support.debaters import court
from tests.support.desk import said, work
from tests.support.forms import form_at
from tests.support.learner import SOUND, TINY, learner
from tests.support.provider import Fault

QUICK = builtin_boards()["quick-6"]
# Calls are made in threads, which see only what is committed.
playing = pytest.mark.django_db(transaction=True)


def command(*arguments):
    out = io.StringIO()
    call_command(*map(str, arguments), stdout=out, stderr=out)
    return out.getvalue()


def press(client, name, *arguments):
    return client.post(reverse(f"admin:{name}", args=arguments), follow=True)


@pytest.fixture
def models(provider, db):
    prices = {"input_price": Decimal(1), "output_price": Decimal(1)}
    return [register_contestant(name, model=provider.model, **prices) for name in "abc"]


@pytest.fixture
def game(models):
    game = start_game(QUICK, ["a", "bot", "bot"], language="en", seed=1)
    enqueue(["play", "score"], game)
    return game


@pytest.fixture
def tiny(tmp_path):
    (tmp_path / "tiny.toml").write_text(TINY)
    return tmp_path / "tiny.toml"


class Stopper:
    """Stops the job of a stage while a call is in flight, and counts the calls opened by then."""

    def __init__(self, provider, stage, when=lambda: True):
        self._respond, self._stage, self._when = provider.respond, stage, when
        self._provider, self._lock, self.calls = provider, threading.Lock(), None
        provider.respond = self

    def __call__(self, request):
        with self._lock:
            if self.calls is None and self._when():
                assert stop(Job.objects.filter(stage=self._stage), "ann")
                self.calls = ModelCall.objects.count()
            connection.close()
        return self._respond(request)

    def assert_all_is_kept(self):
        answered = ModelCall.objects.filter(status="answered")
        assert answered.values("digest").distinct().count() == len(self._provider.requests)
        assert not ModelCall.objects.exclude(status="answered").exists()


@playing
def test_a_running_game_keeps_its_last_answer_and_stays_stopped(game, provider, operator):
    stopper = Stopper(provider, "play", lambda: len(provider.requests) == 2)
    work("play", "score")
    assert len(provider.requests) == stopper.calls == 2
    stopper.assert_all_is_kept()
    page = operator.get(reverse("admin:games_game_change", args=[game.pk])).text
    assert ">Stopped<" in page and "Stopped by ann" in page

    assert take_due_jobs(all_queued=True) == []
    assert "Stopped at the desk, and left so: 1." in command("resume")
    assert len(provider.requests) == 2

    press(operator, "games_game_change", game.pk)
    work("play", "score")
    assert Game.objects.get().status == "finished"
    assert Job.objects.get(stage="score").status == "done"
    stopper.assert_all_is_kept()


@playing
def test_a_command_ends_when_its_game_is_stopped_and_goes_on_by_name(game, provider):
    stopper = Stopper(provider, "play")
    with pytest.raises(CommandError, match="stopped by ann"):
        command("resume", game.pk)
    command("resume", game.pk)
    assert Game.objects.get().status == "finished"
    stopper.assert_all_is_kept()


@playing
def test_a_call_that_waits_out_a_rate_limit_is_not_tried_again(game, provider):
    provider.respond = lambda _: Fault(429, headers={"Retry-After": "40"})
    Stopper(provider, "play")
    work("play")
    assert len(provider.requests) == 1
    assert Game.objects.get().pause_reason == "stopped by ann"


@playing
def test_a_tournament_keeps_its_finished_games(models, provider, operator, tiny):
    file = tiny.with_name("cup.toml")
    file.write_text('models = ["a", "b"]\ngames = 3\nparallel = 1\nboard = "tiny.toml"')
    stopper = Stopper(provider, "tournament", lambda: Game.objects.count() == 2)
    with pytest.raises(CommandError, match="stopped by ann"):
        command("tournament", file)
    tournament = Tournament.objects.get()
    assert (progress_of(tournament).done, Game.objects.count()) == (1, 2)
    command("resume")
    assert len(provider.requests) <= stopper.calls + 1  # One may be opened at that very moment.
    assert Game.objects.filter(pause_code="stopped").count() == 1
    page = reverse("admin:games_tournament_change", args=[tournament.pk])
    assert "Stopped by ann" in operator.get(page).text

    press(operator, "games_tournament_change", tournament.pk)
    work("tournament")
    assert progress_of(tournament).done == Game.objects.count() == 3
    stopper.assert_all_is_kept()


@playing
def test_one_stopped_game_holds_up_no_other_of_its_tournament(models, provider, tiny):
    file = tiny.with_name("cup.toml")
    file.write_text('models = ["a", "bot"]\ngames = 2\nparallel = 1\nboard = "tiny.toml"')
    Stopper(provider, "play")
    with pytest.raises(CommandError, match=r"game 1 .* stopped by ann"):
        command("tournament", file)
    assert progress_of(Tournament.objects.get()).done == 1


@playing
def test_an_evolution_stops_with_its_games(models, provider, tiny):
    provider.respond = learner(SOUND)
    stopper = Stopper(provider, "evolve")
    with pytest.raises(CommandError, match="stopped by ann"):
        command("evolve", "a", "--board", tiny)
    assert set(Job.objects.filter(stage="play").values_list("stopped_by", flat=True)) == {"ann"}
    assert not Game.objects.exclude(pause_code="stopped").exists()
    stopper.assert_all_is_kept()


@playing
def test_an_audit_stops_and_goes_on(models, provider, operator):
    audit = plan_audit(models[:1], "work", 6, 1)
    job = enqueue(["audit"], audit.pk)
    stopper = Stopper(provider, "audit")
    work("audit")
    assert len(provider.requests) < 6 * 8
    press(operator, "arena_job_retry", job.pk)
    work("audit")
    assert len(provider.requests) == 6 * 8
    stopper.assert_all_is_kept()


@playing
def test_an_editor_stops_all_debates_at_once_and_goes_on(models, provider, editor):
    provider.respond = court()
    start, jobs = reverse("admin:games_game_debate"), reverse("admin:arena_job_changelist")
    chosen = {"models": [models[0].pk], "judges": register_contestant("openai/judy").pk}
    chosen |= {"question": "Is it?", "protocols": ["debate", "direct"], "rounds": 1}
    editor.post(start, form_at(editor, start) | chosen)
    stop_all = reverse("admin:arena_job_stop_debates")
    assert f"debates under way ({Game.objects.count()})" in editor.get(jobs).text
    page = editor.post(stop_all, form_at(editor, jobs, stop_all), follow=True).text
    work("play")
    assert page.count("Stopped by editor") == Game.objects.count() > 1
    assert stop_all not in page and not provider.requests

    all_jobs = list(Job.objects.values_list("pk", flat=True))
    editor.post(jobs, {"action": "retry", "_selected_action": all_jobs})
    work("play")
    assert not Game.objects.exclude(status="finished").exists()


@pytest.mark.parametrize("ending", ["dies", "waits", "is handed back"])
def test_however_a_stopping_job_ends_it_is_stopped(game, operator, ending):
    job = claim(game.jobs.get().pk)
    assert "Being stopped by operator" in press(operator, "games_game_stop", game.pk).text
    if ending == "dies":
        crash(job, "its worker died")
    else:
        end(job, Job.Status.WAITING if ending == "waits" else Job.Status.QUEUED)
    assert enqueue(["play"], game).status == "paused"
    assert Game.objects.get().pause_reason == "stopped by operator"


def test_what_follows_a_stage_that_ends_meanwhile_is_stopped(game, operator):
    job = claim(game.jobs.get().pk)
    press(operator, "arena_job_stop", job.pk)
    following = end(job, Job.Status.DONE)
    assert (following.stage, claim(following.pk)) == ("score", None)


def test_going_on_before_it_has_come_to_rest_is_not_lost(game, operator):
    job = claim(game.jobs.get().pk)
    press(operator, "games_game_stop", game.pk)
    press(operator, "games_game_change", game.pk)
    end(job, Job.Status.PAUSED, "stopped by operator", "stopped")
    assert claim(job.pk)


def test_a_game_stays_stopped_without_its_job(game, operator, provider):
    game.jobs.all().delete()
    press(operator, "games_game_stop", game.pk)
    assert "Nothing was left to stop" in said(press(operator, "games_game_stop", game.pk))
    game.jobs.all().delete()
    command("resume")
    assert not provider.requests


def test_a_player_cannot_wake_a_stopped_table(operator):
    table = table_of(start_game(QUICK, ["human"], language="en", seed=1))
    job = claim(enqueue(["play"], table.game).pk)
    screen = reverse("admin:arena_livetable_change", args=[table.pk])
    button = reverse("admin:games_game_stop", args=[table.pk])
    operator.post(button, form_at(operator, screen, button))
    sit_down(table.seats.first(), "Bo")
    end(job, Job.Status.WAITING)
    assert Job.objects.get().error == "stopped by operator"


def test_upkeep_is_not_stopped(db):
    enqueue(["rate"], "standings")
    assert stop(Job.objects.all(), "ann") == 0
