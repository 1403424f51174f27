"""What a Celery worker does: run the job that a message names, and sweep for lost ones."""

import threading

from celery import signals
from django.db import connection

from arena.celery import app
from arena.jobs import dispatch, running
from arena.jobs.lease import stopping
from games.work import Work


def run_job(job_id: int) -> None:
    try:
        if not stopping.is_set() and (following := running.run_job(job_id, Work())):
            dispatch.send(following)
    finally:
        connection.close()  # A worker has many idle threads, and PostgreSQL few connections.


def _start_sweeping(**_: object) -> None:
    threading.Thread(target=dispatch.sweep_until, args=[stopping], daemon=True).start()


def _hand_jobs_back(**_: object) -> None:
    stopping.set()


app.task(name="wolfcast.run_job")(run_job)
signals.worker_ready.connect(_start_sweeping)
signals.worker_shutting_down.connect(_hand_jobs_back)
