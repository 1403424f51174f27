import subprocess
import sys
import time
from contextlib import nullcontext

import pytest
from django.contrib.auth.models import Group
from django.db import OperationalError

from arena.pipeline.jobs import actions, dispatch, lease, running
from arena.pipeline.jobs.lease import Lease, LeaseLost
from arena.pipeline.jobs.models import Job
from arena.pipeline.registry import RUNS, STAGES, Stage
from games.core.errors import Paused, Waiting, WolfcastError
from games.work import Work

pytestmark = pytest.mark.django_db(transaction=True)


class Stages:
    """Stages "a", "b" (optional) and "c", which note their runs and raise what they are given."""

    def __init__(self):
        self.ran = []
        self.raises = {}

    def __call__(self, job, work):
        self.ran.append(job.stage)
        work.note(f"ran {job.stage}")
        if errors := self.raises.get(job.stage):
            raise errors.pop(0)


@pytest.fixture
def stages(monkeypatch, settings):
    settings.WOLFCAST_LEASE_SECONDS = 1
    stages = Stages()
    for name in "abc":
        monkeypatch.setitem(STAGES, name, Stage(name, name.upper(), optional=name == "b"))
        monkeypatch.setitem(RUNS, name, stages)
    return stages


def run(names):
    running.run_now(list(names), "subject", lambda label: nullcontext(Work()))


def statuses():
    return list(Job.objects.order_by("pk").values_list("stage", "status"))


def expire(job):
    Job.objects.filter(pk=job.pk).update(due_at=actions.leases_from_now(-1))


def test_stages_run_in_order_and_leave_a_record(stages):
    run("abc")
    assert statuses() == [("a", "done"), ("b", "done"), ("c", "done")]
    assert Job.objects.get(stage="b").notes == ["ran b"]


def test_a_message_delivered_twice_runs_the_job_once(stages):
    job = actions.enqueue(["a", "c"], "subject")
    assert running.run_job(job.pk, Work()).stage == "c"
    assert running.run_job(job.pk, Work()) is None
    assert stages.ran == ["a"]


def test_a_paused_job_goes_on_with_what_was_first_asked(stages):
    stages.raises["a"] = [Paused("no money")]
    with pytest.raises(Paused, match="no money"):
        run("ac")
    assert statuses() == [("a", "paused")]
    run("a")
    assert statuses() == [("a", "done"), ("c", "done")]


@pytest.mark.parametrize(("failing", "ran"), [("a", ["a"]), ("b", ["a", "b", "c"])])
def test_a_failure_is_reported_and_stops_the_rest_unless_the_stage_is_optional(
    stages, failing, ran
):
    stages.raises[failing] = [WolfcastError("disk is full")]
    with pytest.raises(WolfcastError, match=f"{failing.upper()} failed: disk is full"):
        run("abc")
    assert stages.ran == ran


def test_retrying_an_optional_stage_does_not_repeat_what_followed_it(stages):
    stages.raises["b"] = [Paused("no money")]
    with pytest.raises(Paused):
        run("bc")
    run("b")
    assert stages.ran == ["b", "c", "b"]


def test_a_waiting_job_goes_on_when_it_is_due_or_asked_for(stages):
    stages.raises["a"] = [Waiting(actions.leases_from_now(100))] * 2
    job = actions.enqueue(["a", "c"], "subject")
    assert running.run_job(job.pk, Work()) is None
    assert (statuses(), actions.take_due_jobs(all_queued=True)) == ([("a", "waiting")], [])
    running.run_job(actions.enqueue(["a"], "subject").pk, Work())
    expire(job)
    assert actions.take_due_jobs() == [job]
    assert running.run_job(job.pk, Work()).stage == "c"
    assert stages.ran == ["a"] * 3


def test_a_job_that_is_asked_for_while_it_runs_does_not_wait(stages):
    job = actions.claim(actions.enqueue(["a"], "subject").pk)
    actions.enqueue(["a"], "subject")
    assert actions.wait(job, actions.leases_from_now(100)) == job
    assert statuses() == [("a", "queued")]


def test_a_job_that_is_asked_for_while_it_runs_runs_once_more(stages):
    job = actions.claim(actions.enqueue(["a", "c"], "subject").pk)
    actions.enqueue(["a"], "subject")
    assert actions.end(job, Job.Status.DONE) == job
    assert running.run_job(job.pk, Work()).stage == "c"


def test_a_living_worker_keeps_a_lease_that_it_could_not_renew_in_time(
    stages, monkeypatch, settings
):
    settings.WOLFCAST_LEASE_SECONDS = 2

    def down(job):
        raise OperationalError

    def through_an_outage(job, work):
        with monkeypatch.context() as outage:
            outage.setattr(lease, "held", down)
            time.sleep(0.6)
            expire(job)
        assert actions.take_due_jobs() == []

    monkeypatch.setitem(RUNS, "a", through_an_outage)
    running.run_job(actions.enqueue(["a"], "subject").pk, Work())
    assert (statuses(), Job.objects.get().crashes) == ([("a", "done")], 0)


@pytest.mark.parametrize("killed", [False, True])
def test_crashes_count_only_since_the_job_last_got_further(stages, killed):
    job = actions.enqueue(["a"], "subject")
    seen = []
    for gets_further in [False, False, True, False, True, True, False, False]:
        attempt = actions.claim(job.pk)
        work = Lease(attempt, Work())
        with work.saving():  # Neither saving nor a report shows that it got any further.
            work.progress(1, 2)
        if gets_further:
            work.advanced()
        actions.crash(Job.objects.get() if killed else attempt, "died")
        seen.append(Job.objects.values_list("crashes", "status").get())
    assert seen == [(n, "queued") for n in (1, 2, 1, 2, 1, 1, 2)] + [(3, "failed")]


def test_a_crash_is_retried(stages):
    stages.raises["a"] = [KeyError("x")]
    run("a")
    assert (stages.ran, Job.objects.get().error) == (["a", "a"], "")


def test_a_job_that_always_crashes_gives_up_and_says_why(stages):
    stages.raises["a"] = [KeyError("x")] * 9
    with pytest.raises(WolfcastError, match=r"crashed 3 times.*KeyError"):
        run("ac")
    assert stages.ran == ["a"] * 3


def test_an_interrupted_job_waits_for_its_user(stages):
    stages.raises["a"] = [KeyboardInterrupt()]
    with pytest.raises(KeyboardInterrupt):
        run("a")
    assert (statuses(), actions.take_due_jobs(all_queued=True)) == ([("a", "paused")], [])


def test_a_worker_that_wakes_after_its_lease_cannot_write(stages):
    stalled = actions.claim(actions.enqueue(["a", "c"], "subject").pk)
    assert actions.take_due_jobs() == []
    expire(stalled)
    assert actions.take_due_jobs() == [stalled]
    assert actions.claim(stalled.pk).attempt == 2

    with pytest.raises(LeaseLost), Lease(stalled, Work()).saving():
        Group.objects.create(name="late")
    assert actions.end(stalled, Job.Status.DONE) is None
    assert (statuses(), Group.objects.filter(name="late").exists()) == ([("a", "running")], False)


def test_the_job_of_a_dead_local_process_is_taken_over_without_waiting(stages):
    job = actions.claim(actions.enqueue(["a"], "subject").pk)
    with subprocess.Popen([sys.executable, "-c", ""]) as gone:
        pass
    Job.objects.update(holder=f"{job.holder.rpartition(':')[0]}:{gone.pid}")
    assert actions.take_due_jobs() == [job]


def test_a_job_outlives_a_broker_that_is_down(stages, monkeypatch):
    from arena.celery import app

    def refuse(*args, **kwargs):
        raise ConnectionRefusedError

    monkeypatch.setattr(app, "send_task", refuse)
    job = dispatch.submit(["a"], "subject")
    expire(job)
    assert actions.take_due_jobs() == [job]
    assert actions.take_due_jobs() == []
