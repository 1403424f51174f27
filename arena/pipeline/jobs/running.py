"""Runs jobs: one for a worker, or a whole chain for a command that waits for it."""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext

from django.db import connection

from arena.logs import logging_about
from arena.outages import outage_behind
from arena.pipeline.jobs import actions
from arena.pipeline.jobs.lease import Lease, LeaseLost, stopping
from arena.pipeline.jobs.models import Job
from arena.pipeline.jobs.stopping import restart
from arena.pipeline.registry import CONCURRENCY, RUNS, STAGES
from games.core.errors import Paused, Stopped, Waiting, WolfcastError
from games.core.records import printable
from games.models import Game
from games.work import Work

logger = logging.getLogger(__name__)

# Games that a command runs at once take turns at speech and video, as they would in a worker.
_SLOTS: dict[str, threading.Semaphore] = {
    queue: threading.Semaphore(most) for queue, most in CONCURRENCY.items() if queue != "games"
}


def run_job(job_id: int, observer: Work) -> Job | None:
    """Run a job if it is still queued, and return the job that follows it."""
    job = actions.claim(job_id)
    if job is None:
        return None
    with logging_about(job=job.pk, stage=job.stage, game=job.game_id):
        logger.info("Started attempt %s", job.attempt)
        return _attempt(job, observer)


def _attempt(job: Job, observer: Work) -> Job | None:
    try:
        with Lease(job, observer) as lease:
            RUNS[job.stage](job, lease)
    except (LeaseLost, Stopped):
        return actions.end(job, Job.Status.QUEUED)
    except KeyboardInterrupt:
        # Not queued: a worker would take it up, and go on spending what the user just stopped.
        actions.end(job, Job.Status.PAUSED, "interrupted", "interrupted")
        raise
    except Waiting as waiting:
        return actions.wait(job, waiting.until)
    except Exception as error:
        return _after_error(job, outage_behind(error) or error)
    return actions.end(job, Job.Status.DONE)


def _after_error(job: Job, error: Exception) -> Job | None:
    cause, code = printable(str(error)), error.code if isinstance(error, WolfcastError) else ""
    # A database is mostly back soon, so that is tried again as a crash is.
    if isinstance(error, WolfcastError | OSError) and code != "database":
        status = Job.Status.PAUSED if isinstance(error, Paused) else Job.Status.FAILED
        return actions.end(job, status, cause, code)
    cause = cause if code else f"{type(error).__name__}: {cause}"
    logger.warning("Crashed: %s", cause, exc_info=logger.isEnabledFor(logging.INFO))
    if not connection.in_atomic_block:
        connection.close()  # A broken connection may be the cause.
    return actions.crash(job, cause)


def run_now(
    stages: Sequence[str],
    subject: Game | str,
    watch: Callable[[str], AbstractContextManager[Work]],
    *,
    once: bool = False,
    unless_stopped: bool = False,
) -> None:
    """Run stages in this process, as the same job rows that a worker would run.

    `watch` gives an observer for each stage, from its label. Raises if one pauses or fails.
    It goes on with what a person has stopped, so work that nobody named is run `unless_stopped`.
    """
    if not unless_stopped:
        restart(stages, subject)
    stopped: Job | None = None
    while stages:
        job = actions.enqueue(stages, subject)
        stage, stages = STAGES[job.stage], job.then
        with _SLOTS.get(stage.queue, nullcontext()), watch(stage.label) as observer:
            see_through(job, observer, once=once)
        if job.status in Job.STUCK:
            stopped = stopped or job
            if job.stopped_by or not stage.optional:
                break
    if stopped and stopped.status == Job.Status.PAUSED:
        raise stopped.failure(Paused)
    if stopped:
        raise stopped.failure(WolfcastError, f"{STAGES[stopped.stage].label} failed: ")


def stages_left(stages: Sequence[str], game: Game, first_job: int) -> list[str]:
    """Of those queued a while ago. A worker may have begun, and none is to be asked for twice."""
    done = game.jobs.filter(pk__gte=first_job, status=Job.Status.DONE)
    past = set(done.values_list("stage", flat=True))
    return [stage for stage in stages if stage not in past]


def see_through(job: Job, observer: Work, *, once: bool = False) -> None:
    """Run the job, or follow it while another process does.

    `once` returns after one run, even if the job has been asked for again meanwhile.
    """
    before = _attempts_ended(job)
    while job.status in (Job.Status.QUEUED, Job.Status.RUNNING, Job.Status.WAITING):
        if once and _attempts_ended(job) > before and not job.error:
            return
        if stopping.is_set():
            raise KeyboardInterrupt  # A stopping process would hand the job back for ever.
        if job.status == Job.Status.QUEUED:
            run_job(job.pk, observer)
        else:
            observer.progress(job.progress or 0, 1)
            actions.recover_abandoned(actions.held(job))
            actions.wake_due_jobs()
            time.sleep(0.3)
        job.refresh_from_db()


def _attempts_ended(job: Job) -> int:
    return job.attempt - (job.status == Job.Status.RUNNING)
