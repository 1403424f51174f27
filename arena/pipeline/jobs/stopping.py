"""Stopping work at a person's word, and going on with it.

A stopped job is a paused one that names who stopped it. A running job keeps its lease until the
calls in flight are stored. Only `restart`, which a person has to ask for, takes the name away.
"""

from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from arena.pipeline.jobs.models import Job
from arena.pipeline.registry import STAGES
from games.models import Game
from games.queries.unfinished import unfinished_games

# Whoever restarts a job runs or sends it. After this long, a worker's sweep sends its parts.
_HEAD_START = timedelta(seconds=10)


def can_stop(job: Job) -> bool:
    if job.stopped_by or job.status == Job.Status.DONE or job.stage not in STAGES:
        return False
    # A failed job keeps its cause. But `wolfcast resume` would take up a failed game.
    return STAGES[job.stage].stoppable and (job.status != Job.Status.FAILED or job.stage == "play")


@transaction.atomic
def stop(jobs: QuerySet[Job], by: str) -> int:
    """Stop these jobs and their parts. Returns how many of these there were to stop."""
    chosen = Job.objects.filter(pk__in=jobs.values("pk")).exclude(status=Job.Status.DONE)
    count = 0
    # Until none is left: one that ended while its lock was awaited has queued the next.
    while found := list(filter(can_stop, chosen.select_for_update().order_by("pk"))):
        for job in found:
            mark(job, by)
            # Scoring a game is free, and makes it count.
            stop(_parts_of(job).exclude(stage="score"), by)
        count += len(found)
    return count


def mark(job: Job, by: str) -> None:
    """The caller has locked its row."""
    job.stopped_by = by
    Job.objects.filter(pk=job.pk).update(stopped_by=by)
    if job.status != Job.Status.RUNNING:
        halt(job)


def halt(job: Job) -> None:
    """Nothing of it is in flight any more."""
    job.status, job.error_code = Job.Status.PAUSED, "stopped"
    job.error = f"stopped by {job.stopped_by}"
    job.save(update_fields=["status", "error", "error_code"])
    _game_of(job).update(status=Game.Status.PAUSED, pause_reason=job.error, pause_code="stopped")


def restart(stages: Sequence[str], subject: Game | str) -> None:
    key = subject.pk if isinstance(subject, Game) else subject
    for job in Job.objects.filter(stage__in=stages, subject=key).exclude(status=Job.Status.DONE):
        if job.stopped_by or STAGES[job.stage].plays:
            with transaction.atomic():
                _restart(Job.objects.filter(pk=job.pk))
                _restart(_parts_of(job))


def _restart(jobs: QuerySet[Job]) -> None:
    stopped = Job.objects.filter(pk__in=jobs.values("pk")).exclude(stopped_by="")
    for job in stopped.exclude(status=Job.Status.DONE).select_for_update().order_by("pk"):
        row = Job.objects.filter(pk=job.pk)
        if job.status == Job.Status.RUNNING:
            row.update(stopped_by="", asked_again=True)  # It may have seen the stop by now.
        else:
            fresh = {"stopped_by": "", "error": "", "error_code": "", "crashes": 0}
            row.update(status=Job.Status.QUEUED, due_at=timezone.now() + _HEAD_START, **fresh)
            _resume(_game_of(job))


def _resume(game: QuerySet[Game]) -> None:
    for earlier in game.values_list("resumed_at", flat=True):
        times = [*earlier, timezone.now().timestamp()]
        game.update(status=Game.Status.PLAYING, pause_reason="", pause_code="", resumed_at=times)


def _parts_of(job: Job) -> QuerySet[Job]:
    """The jobs of the games that it plays."""
    path = STAGES[job.stage].plays
    if not path:
        return Job.objects.none()
    return Job.objects.filter(**{f"game__{path}": int(job.subject)})


def _game_of(job: Job) -> QuerySet[Game]:
    games = unfinished_games()
    return games.filter(pk=job.subject) if job.stage == "play" else games.none()
