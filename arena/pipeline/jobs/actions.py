"""How a job row moves between its states. Every move is a conditional write."""

import logging
import os
import socket
import time
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from arena.pipeline.jobs.models import Job
from arena.pipeline.jobs.stopping import halt, mark
from arena.pipeline.registry import STAGES
from games.core.errors import Code, WolfcastError
from games.models import Game

logger = logging.getLogger(__name__)

# In a row, with nothing stored for good in between.
MAX_CRASHES = 3
# A queued job whose message may have been lost is sent again after this many leases.
_RESEND_LEASES = 4
# Long enough for games that end together to share one fit of the standings.
_SOON = timedelta(seconds=5)


def leases_from_now(leases: float) -> datetime:
    return timezone.now() + timedelta(seconds=leases * settings.WOLFCAST_LEASE_SECONDS)


def pulse() -> float:
    """The seconds within which a living worker tries again to renew a lease that is late."""
    return float(min(0.5, settings.WOLFCAST_LEASE_SECONDS / 8))


def open_jobs() -> QuerySet[Job]:
    return Job.objects.exclude(status=Job.Status.DONE).order_by("pk")


@transaction.atomic
def enqueue(stages: Sequence[str], subject: Game | str) -> Job:
    """Queue the first of these stages, to be followed by the rest.

    A subject has one open job for a stage: asking again revives that job instead of adding one,
    and a running job runs once more. One that a person has stopped stays so.
    """
    job, created = (
        open_jobs()
        .select_for_update()
        .get_or_create(
            stage=stages[0],
            subject=subject.pk if isinstance(subject, Game) else subject,
            defaults={
                "game": subject if isinstance(subject, Game) else None,
                "then": list(stages[1:]),
                "due_at": leases_from_now(_RESEND_LEASES),
            },
        )
    )
    if not created:
        job.then = [stage for stage in STAGES if stage in job.then or stage in stages[1:]]
        job.asked_again = job.status == Job.Status.RUNNING
        idle = job.status in (Job.Status.WAITING, *Job.STUCK)
        if idle and not job.stopped_by:
            job.status, job.error, job.crashes = Job.Status.QUEUED, "", 0
            job.due_at = leases_from_now(_RESEND_LEASES)
        job.save(update_fields=["then", "asked_again", "status", "error", "crashes", "due_at"])
    return job


def start_over(jobs: QuerySet[Job]) -> None:
    """Take the lease from those that are running, so that they store nothing more and run again."""
    jobs.filter(status__in=Job.UNDER_WAY).update(status=Job.Status.QUEUED, due_at=timezone.now())


def give_up(jobs: QuerySet[Job]) -> int:
    return jobs.delete()[0]


def pause_queued(ids: Iterable[int], cause: WolfcastError) -> None:
    for job_id in ids:
        queued = Job.objects.filter(pk=job_id, status=Job.Status.QUEUED)
        queued.update(status=Job.Status.PAUSED, error=str(cause), error_code=cause.code)


def hasten(job: Job) -> None:
    """Have a worker's sweep send a queued job within seconds."""
    soon = timezone.now() + _SOON
    Job.objects.filter(pk=job.pk, status=Job.Status.QUEUED, due_at__gt=soon).update(due_at=soon)


@transaction.atomic
def claim(job_id: int) -> Job | None:
    """Take a queued job. Of several takers, or two copies of a message, only one gets it."""
    taken = Job.objects.filter(pk=job_id, status=Job.Status.QUEUED).update(
        status=Job.Status.RUNNING,
        attempt=F("attempt") + 1,
        holder=f"{socket.gethostname()}:{os.getpid()}",
        due_at=leases_from_now(1),
        asked_again=False,
        progress=None,
        notes=[],
    )
    return Job.objects.select_related("game").get(pk=job_id) if taken else None


def held(job: Job) -> QuerySet[Job]:
    """The job's row, if this attempt still holds it."""
    return Job.objects.filter(pk=job.pk, attempt=job.attempt, status=Job.Status.RUNNING)


@transaction.atomic
def end(job: Job, status: Job.Status, error: str = "", code: Code = "") -> Job | None:
    """End this attempt, and return the job that follows, if one does."""
    row = held(job).select_for_update().first()
    if row is None:
        return None
    if row.stopped_by and (status != Job.Status.DONE or row.asked_again):
        halt(row)
        return None
    if row.asked_again and (status in (Job.Status.DONE, Job.Status.WAITING) or code == "stopped"):
        # What it was asked about may have happened just after it looked.
        held(job).update(status=Job.Status.QUEUED, error="", due_at=leases_from_now(_RESEND_LEASES))
        return row
    stuck = status in Job.STUCK and code != "interrupted"
    goes_on = status == Job.Status.DONE or (stuck and STAGES[job.stage].optional)
    # Handed on once: a retry next week must not publish the match again.
    left = [] if goes_on else row.then
    held(job).update(status=status, error=error, error_code=code, due_at=timezone.now(), then=left)
    logger.info("Job %s is %s%s", job.pk, status, f": {error}" if error else "")
    if not (goes_on and row.then):
        return None
    following = enqueue(row.then, job.game or job.subject)
    if row.stopped_by:
        mark(following, row.stopped_by)
    return following


@transaction.atomic
def wait(job: Job, until: datetime) -> Job | None:
    """Let go of the worker. Returns the job if it has to look again at once."""
    if not held(job).update(crashes=0):
        return None
    again = end(job, Job.Status.WAITING)
    Job.objects.filter(pk=job.pk, status=Job.Status.WAITING).update(due_at=until)
    return again


def wake_due_jobs() -> None:
    due = Job.objects.filter(status=Job.Status.WAITING, due_at__lte=timezone.now())
    if due.exists():  # Asking first spares SQLite a write lock.
        due.update(status=Job.Status.QUEUED)


@transaction.atomic
def crash(job: Job, cause: str) -> Job | None:
    """Count a crash: the job is tried again shortly, until it has crashed too often."""
    if not held(job).update(crashes=job.crashes + 1):
        return None
    if job.crashes + 1 >= MAX_CRASHES:
        cause = f"crashed {MAX_CRASHES} times; the last time: {cause}"
        return end(job, Job.Status.FAILED, cause, "crashed")
    return end(job, Job.Status.QUEUED, cause)


def recover_abandoned(jobs: QuerySet[Job]) -> None:
    """Free those running jobs whose lease has run out, or whose process on this host is gone."""
    running = jobs.filter(status=Job.Status.RUNNING)
    suspects = list(filter(_is_abandoned, running))
    if alive := [job.pk for job in suspects if not _is_gone(job.holder)]:
        _await_renewals(running.filter(pk__in=alive, due_at__lt=timezone.now()))
    for job in suspects:
        with transaction.atomic():
            # A row that a frozen worker has locked must not hold up the rest of the sweep.
            row = held(job).select_for_update(skip_locked=True).first()
            if row and _is_abandoned(row):
                crash(row, "its worker died or stalled")


def _await_renewals(late: QuerySet[Job]) -> None:
    """Nobody can renew while the database is down or locked, so the living get their turn first."""
    before = None
    while True:
        with transaction.atomic():  # On SQLite this waits until writing is possible.
            left = late.count()
        if left in (0, before):
            return
        before = left
        time.sleep(3 * pulse())


def take_due_jobs(*, all_queued: bool = False) -> list[Job]:
    """Recover abandoned jobs, and return the queued ones that need a message."""
    recover_abandoned(Job.objects.all())
    wake_due_jobs()
    queued = open_jobs().filter(status=Job.Status.QUEUED)
    due = queued if all_queued else queued.filter(due_at__lte=timezone.now())
    return [
        job
        for job in due
        if queued.filter(pk=job.pk, due_at=job.due_at).update(
            due_at=leases_from_now(_RESEND_LEASES)
        )
    ]


def _is_abandoned(job: Job) -> bool:
    return job.due_at < timezone.now() or _is_gone(job.holder)


def _is_gone(holder: str) -> bool:
    host, _, pid = holder.rpartition(":")
    if host != socket.gethostname() or os.name != "posix":
        return False
    try:
        os.kill(int(pid), 0)  # Signal 0 only asks whether the process exists.
    except ProcessLookupError:
        return True
    except PermissionError:
        pass
    return False
