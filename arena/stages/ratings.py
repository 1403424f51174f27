"""The stages that work on many games: fitting the standings, and playing a tournament."""

from collections.abc import Callable
from contextlib import AbstractContextManager

from django.db import transaction

from arena.jobs.actions import enqueue
from arena.jobs.models import Job
from arena.jobs.running import run_now
from arena.stages.tournaments import hasten, play_tournament
from games.actions.rating import refit_standings
from games.models.tournaments import Tournament
from games.queries.rated import standings_are_stale
from games.work import Work

SUBJECT = "standings"


@transaction.atomic
def standings_changed() -> None:
    """Have the standings fitted again soon. It needs no broker: a worker's sweep sends the job."""
    hasten(enqueue(["rate"], SUBJECT))


def refresh_standings(watch: Callable[[str], AbstractContextManager[Work]]) -> None:
    """Bring the standings up to date in this process, for a command that shows them."""
    if standings_are_stale():
        standings_changed()
        run_now(["rate"], SUBJECT, watch)


def rate(job: Job, work: Work) -> None:
    refit_standings(work)


def tournament(job: Job, work: Work) -> None:
    if found := Tournament.objects.select_related("budget").filter(pk=int(job.subject)).first():
        play_tournament(found, work)
