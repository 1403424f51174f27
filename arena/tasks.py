"""What a Celery worker does: run the job that a message names, and sweep for lost ones."""

import threading

from celery import signals
from django.conf import settings
from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created

from arena.celery import app
from arena.pipeline.jobs import dispatch, running
from arena.pipeline.jobs.lease import stopping
from games.work import Work


def run_job(job_id: int) -> None:
    try:
        if not stopping.is_set() and (following := running.run_job(job_id, Work())):
            dispatch.send(following)
    finally:
        connection.close()  # A worker has many idle threads, and PostgreSQL few connections.


def _start_sweeping(**_: object) -> None:
    threading.Thread(target=dispatch.sweep_until, args=[stopping], daemon=True).start()


def _limit_locks(connection: BaseDatabaseWrapper, **_: object) -> None:
    """A worker that freezes inside a transaction would keep its rows from every other."""
    if connection.vendor == "postgresql":
        limit = f"{max(60, 2 * settings.WOLFCAST_LEASE_SECONDS)}s"
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT set_config('idle_in_transaction_session_timeout', %s, false)", [limit]
            )


def _hand_jobs_back(**_: object) -> None:
    stopping.set()


app.task(name="wolfcast.run_job")(run_job)
connection_created.connect(_limit_locks)
signals.worker_ready.connect(_start_sweeping)
signals.worker_shutting_down.connect(_hand_jobs_back)
