from django.db import transaction

from arena.pipeline.jobs.actions import enqueue, hasten

SUBJECT = "standings"


@transaction.atomic
def standings_changed() -> None:
    """Have the standings fitted again soon. It needs no broker: a worker's sweep sends the job."""
    hasten(enqueue(["rate"], SUBJECT))
