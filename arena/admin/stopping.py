"""What the Stop buttons share."""

from django.contrib import messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext

from arena.pipeline.jobs.actions import enqueue, open_jobs
from arena.pipeline.jobs.models import Job
from arena.pipeline.jobs.stopping import can_stop, stop
from arena.pipeline.registry import plan
from games.models import Game


def stop_jobs(request: HttpRequest, jobs: QuerySet[Job]) -> None:
    if stop(jobs, request.user.get_username()):
        said = gettext("Stopped. No new call starts, and the answers on their way are kept.")
        messages.success(request, said)
    else:
        messages.info(request, gettext("Nothing was left to stop."))


@transaction.atomic
def stop_games(request: HttpRequest, games: QuerySet[Game]) -> None:
    # Its job may have been given up, and the job is what remembers a stop.
    playing = open_jobs().filter(stage="play", game__isnull=False).values("game")
    for game in games.exclude(status=Game.Status.FINISHED).exclude(pk__in=playing):
        enqueue(plan(play=True), game)
    stop_jobs(request, Job.objects.filter(game__in=games.values("pk")))


def can_stop_game(game: Game) -> bool:
    jobs = list(open_jobs().filter(game=game))
    return any(map(can_stop, jobs)) if jobs else game.status != Game.Status.FINISHED
