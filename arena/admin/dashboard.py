"""The desk's first screen: the work that waits."""

from datetime import timedelta
from decimal import Decimal
from typing import Any

from django.db.models import Count, Q, QuerySet, Sum
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from arena.admin.states import MATCH_STATES, PATIENCE
from arena.admin.visible_jobs import visible_jobs
from arena.pipeline.jobs.models import Job
from arena.pipeline.registry import STAGES
from arena.publishing.models import Match
from games.models import Game, ModelCall
from games.queries.unfinished import unfinished_games

SHOWN = 8


def work_waiting(request: HttpRequest, context: dict[str, Any]) -> dict[str, Any]:
    """The querysets are lazy, and the template reads only those that the user may see."""
    matches = Match.objects.select_related("latest", "game").defer("latest__story_data")
    waiting = matches.filter(MATCH_STATES["in_review"][1] | MATCH_STATES["draft"][1])
    jobs = visible_jobs(request).order_by("-pk")
    unmade = Game.objects.filter(fixtures__drama__isnull=False, match=None)
    unmade = unmade.exclude(jobs__stage="story").exclude(jobs__status__in=Job.UNDER_WAY)
    return context | {
        "title": _("The desk"),
        "states": _states,
        "to_review": waiting.order_by("-in_review", "-latest__created_at")[:SHOWN],
        "scheduled": matches.filter(MATCH_STATES["scheduled"][1]).order_by("scheduled_for")[:SHOWN],
        "games": unfinished_games().order_by("status").prefetch_related("players")[:SHOWN],
        "stuck": jobs.filter(status__in=Job.STUCK)[:SHOWN],
        "stuck_count": jobs.filter(status__in=Job.STUCK).count,
        "under_way": jobs.filter(status__in=Job.UNDER_WAY).order_by("-status")[:SHOWN],
        "dramatic": unmade.order_by("-fixtures__drama").prefetch_related("players")[:4],
        "no_worker": _no_worker(),
        "spending": spending,
    }


def spending() -> dict[str, Any]:
    """Today, and the last 30 days by model. Calls without a known price are counted apart."""
    now = timezone.localtime()
    today = Q(started_at__gte=now.replace(hour=0, minute=0, second=0, microsecond=0))
    models = list(
        ModelCall.objects.filter(started_at__gte=now - timedelta(days=30), status="answered")
        .values("contestant__name")
        .annotate(
            calls=Count("pk"),
            month=Sum("cost", default=Decimal(0)),
            today=Sum("cost", filter=today, default=Decimal(0)),
            unpriced=Count("pk", filter=Q(cost=None)),
        )
        .order_by("-month")
    )
    totals = {name: sum(model[name] for model in models) for name in ("month", "today", "unpriced")}
    return {"models": models[:SHOWN], **totals}


def _states() -> list[tuple[str, Any, int]]:
    counts = Match.objects.aggregate(
        **{f"n_{state}": Count("pk", filter=rule) for state, (_label, rule) in MATCH_STATES.items()}
    )
    return [(state, label, counts[f"n_{state}"]) for state, (label, _rule) in MATCH_STATES.items()]


def _no_worker() -> bool:
    """None runs at all, or none for one of the queues."""
    if Job.objects.filter(Job.WITHOUT_WORKER).exists():
        return True
    untaken = Job.objects.filter(
        status=Job.Status.QUEUED, attempt=0, created_at__lt=timezone.now() - PATIENCE
    )
    return bool(_queues_of(untaken) - _queues_of(Job.objects.filter(status=Job.Status.RUNNING)))


def _queues_of(jobs: QuerySet[Job]) -> set[str]:
    stages = jobs.values_list("stage", flat=True).distinct()
    return {STAGES[stage].queue for stage in stages if stage in STAGES}
