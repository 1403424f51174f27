"""Tells workers about jobs. A lost message costs only time: the sweep sends it again."""

import logging
import threading
from collections.abc import Sequence

from django.conf import settings
from django.db import connection, transaction

from arena.pipeline.jobs.actions import enqueue, take_due_jobs
from arena.pipeline.jobs.models import Job
from arena.pipeline.jobs.stopping import restart
from arena.pipeline.registry import STAGES
from games.models import Game

logger = logging.getLogger(__name__)


@transaction.atomic
def submit(stages: Sequence[str], subject: Game | str) -> Job:
    """Have the workers run these stages, once the caller's transaction is committed.

    A person has asked for it, so it also goes on with what was stopped.
    """
    restart(stages, subject)
    job = enqueue(stages, subject)
    transaction.on_commit(lambda: send(job))
    return job


def send(job: Job) -> None:
    from arena.celery import app

    try:
        app.send_task("wolfcast.run_job", [job.pk], queue=STAGES[job.stage].queue, retry=False)
    except Exception as error:  # Each transport has errors of its own.
        logger.warning("The broker did not take job %s, so it will be sent again: %s", job, error)


def sweep_until(stop: threading.Event) -> None:
    """Send due jobs again, for as long as a worker runs."""
    just_started = True
    while not stop.is_set():
        try:
            for job in take_due_jobs(all_queued=just_started):
                send(job)
            just_started = False
        except Exception:
            logger.exception("The sweep failed, and will be tried again")
        connection.close()
        stop.wait(min(2, settings.WOLFCAST_LEASE_SECONDS / 4))
