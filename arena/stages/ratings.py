"""The stages that work on many games: fitting the standings, and playing a tournament."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from arena.jobs.actions import enqueue
from arena.jobs.models import Job

SUBJECT = "standings"
# Games that end within this time of each other share one fit.
GATHERING = timedelta(seconds=5)


@transaction.atomic
def standings_changed() -> None:
    """Have the standings fitted again soon. It needs no broker: a worker's sweep sends the job."""
    job = enqueue(["rate"], SUBJECT)
    if job.status == Job.Status.RUNNING:
        # That fit may have read its games already, so another has to follow it.
        enqueue(["rate", "rate"], SUBJECT)
    else:
        soon = timezone.now() + GATHERING
        Job.objects.filter(pk=job.pk, due_at__gt=soon).update(due_at=soon)
