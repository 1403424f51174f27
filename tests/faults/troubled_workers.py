"""Runs inside an installation, and takes jobs through workers that stall and die.

Each worker is a real process, forked so that it need not import everything again. Every
message is sent twice. What came of it is printed as JSON.
"""

import json
import os
import signal
import threading
import time
from dataclasses import replace

from django.apps import apps
from django.core.files.storage import default_storage
from django.core.management import call_command
from django.db import connection
from django.db.models import F
from django.utils import timezone

from arena.partners.models import Partner, Webhook
from arena.pipeline.jobs import actions, dispatch, running
from arena.pipeline.jobs.models import Job
from arena.pipeline.registry import RUNS, STAGES, plan
from arena.publishing.models import Match
from games.actions.contestants import contestant_for
from games.actions.editions import create_edition
from games.actions.evolution import save_evolution
from games.actions.playing import start_game
from games.actions.tournaments import save_tournament
from games.werewolf.rules.board import builtin_boards
from games.werewolf.tournaments.spec import Spec
from media.storing import stored_files
from summaries.actions.auditing import plan_audit
from tests.support.learner import TINY_BOARD

BOARD = builtin_boards()["quick-6"]
woken = threading.Event()


def stall_then_die(function):
    """The first attempt stalls before it writes. The second dies with its work done."""

    def run(job, work):
        if Job.objects.filter(stage=job.stage, pk__lt=job.pk):
            return function(job, work)
        if job.attempt == 1:
            os.kill(os.getpid(), signal.SIGSTOP)
            time.sleep(0.2)  # The signal reaches this thread a moment later.
            woken.set()
        function(job, work)
        if job.attempt == 2:
            os.kill(os.getpid(), signal.SIGKILL)
        return None

    return run


def always_die(function):
    return lambda job, work: os.kill(os.getpid(), signal.SIGKILL)


def start_worker():
    connection.close()
    if pid := os.fork():
        return pid
    try:
        call_command("worker", queues="games", concurrency=1)
    finally:
        os._exit(0)


def let_time_pass():
    """As after a minute: the lease is over, and PostgreSQL has ended what was left open."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
            " WHERE xact_start IS NOT NULL AND pid <> pg_backend_pid()"
        )
    Job.objects.filter(status="running").update(due_at=timezone.now())


def work_until_idle(stalled):
    worker, deadline = start_worker(), time.monotonic() + 600
    while unfinished := list(Job.objects.filter(status__in=["queued", "running"])):
        assert time.monotonic() < deadline, unfinished
        pid, status = os.waitpid(worker, os.WNOHANG | os.WUNTRACED)
        if pid and os.WIFSTOPPED(status):
            stalled.append(pid)
            let_time_pass()
        if pid:
            worker = start_worker()
        time.sleep(0.1)
        # A stalled worker may have swallowed a message, which is sent again in time.
        Job.objects.filter(status="queued").update(due_at=timezone.now())
    os.kill(worker, signal.SIGKILL)
    os.waitpid(worker, 0)


def everything():
    rows = {
        model._meta.label: sorted(map(str, model._base_manager.values_list()))
        for model in apps.get_models()
    }
    return rows, {name: default_storage.size(name) for name in stored_files()}


def wake(stalled):
    """Each goes on with its lost job, and then ends."""
    for pid in stalled:
        os.kill(pid, signal.SIGCONT)
    for pid in stalled:
        os.waitpid(pid, 0)


def other_stages(game, model):
    """A job for each stage that a new game does not go through by itself."""
    contestant = contestant_for(model)
    spec = Spec(name="Cup", models=("bot", "bot/random"), games=2, board=BOARD.name, parallel=1)
    tournament = save_tournament(spec, BOARD)
    evolution = save_evolution(model, board=TINY_BOARD, opponents=("bot",), games=1, parallel=1)
    Match.objects.update(scheduled=F("latest"), scheduled_for=timezone.now())
    return {
        "release": game,
        "check": game,
        "audit": str(plan_audit([contestant], "work", 2, 1).pk),
        "estimate": str(tournament.pk),
        "tournament": str(tournament.pk),
        "evolve": str(evolution.pk),
        "rewrite": f"{game.pk}:title",
        "try": str(contestant.pk),
        "video": game,
        "episode": game,
        "short": f"{game.pk}:0",
        "translate": create_edition(game, "zh"),
        "relist": "matches",
        "compress": "clips",
    }


def main(trouble, model, webhook_url=""):
    send, run_job = dispatch.send, running.run_job

    def run_and_leave_if_woken(*arguments):
        try:
            return run_job(*arguments)
        finally:
            if woken.is_set():
                os._exit(0)

    dispatch.send = lambda job: (send(job), send(job))
    running.run_job = run_and_leave_if_woken
    for name, stage in STAGES.items():
        RUNS[name] = trouble(RUNS[name])
        STAGES[name] = replace(stage, queue="games")

    if webhook_url:
        Webhook.objects.create(partner=Partner.objects.create(name="Partner"), url=webhook_url)
    stalled = []
    game = start_game(BOARD, ["bot"] * 5 + [model], language="en", seed=2)
    actions.enqueue([*plan(play=True, publish=True), "highlights"], game)
    work_until_idle(stalled)
    if trouble is stall_then_die:
        for stage, subject in other_stages(game, model).items():
            actions.enqueue([stage], subject)
        work_until_idle(stalled)
    before = everything()
    wake(stalled)
    rows, files = everything()
    first_jobs = {job.stage: job for job in Job.objects.order_by("-pk")}
    report = {
        "jobs": {name: [job.status, job.attempt, job.error] for name, job in first_jobs.items()},
        "rows": {label: len(found) for label, found in rows.items()},
        "changed_on_waking": [label for label in rows if rows[label] != before[0][label]],
        "files_changed": [name for name, size in before[1].items() if files.get(name) != size],
    }
    print(json.dumps(report))
