"""Where a match, a game, a job or a delivery stands, in words."""

from datetime import timedelta
from typing import Any, Literal

from django.db.models import F, Q
from django.utils import timezone
from django.utils.html import format_html, format_html_join
from django.utils.text import Truncator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from arena.admin.visible_jobs import tournaments_to_resume
from arena.partners.models import Delivery
from arena.pipeline.jobs.actions import open_jobs
from arena.pipeline.jobs.models import Job
from arena.pipeline.registry import STAGES
from arena.publishing.models import Match
from games.llm.retirement import retiring
from games.models import Game, ModelCall

Tone = Literal["good", "bad", "warn", "info", "plain"]

MATCH_STATES = {
    "draft": (_("Draft"), Q(in_review=False) & ~Q(latest=F("live")) & ~Q(latest=F("scheduled"))),
    "in_review": (_("In review"), Q(in_review=True)),
    "scheduled": (_("Scheduled"), Q(scheduled__isnull=False)),
    "published": (_("Published"), Q(status=Match.Status.PUBLISHED)),
    "withdrawn": (_("Withdrawn"), Q(status=Match.Status.WITHDRAWN)),
}
PATIENCE = timedelta(minutes=1)
_TONES: dict[str, Tone] = {
    "playing": "info",
    "failed": "bad",
    "paused": "warn",
    "running": "info",
    "done": "good",
    "delivered": "good",
}


def pill(text: Any, tone: Tone = "plain") -> str:
    return format_html('<span class="pill" data-tone="{}">{}</span>', tone, text)


def match_pills(match: Match) -> str:
    pills = []
    if match.is_published:
        pills.append(pill(_("Published"), "good"))
    if match.is_withdrawn:
        pills.append(pill(_("Withdrawn"), "bad"))
    if match.scheduled_id:
        late = match.scheduled_for and match.scheduled_for < timezone.now() - PATIENCE
        pills.append(pill(_("Overdue"), "bad") if late else pill(_("Scheduled"), "info"))
    if match.in_review:
        pills.append(pill(_("In review"), "warn"))
    elif match.latest_id not in (match.live_id, match.scheduled_id):
        pills.append(pill(_("Draft")))
    return format_html_join(" ", "{}", zip(pills))


def status_pill(row: Job | Game | Delivery | ModelCall) -> str:
    return pill(*standing(row))


def standing(row: Job | Game | Delivery | ModelCall) -> tuple[Any, Tone]:
    if isinstance(row, Game) and row.status != Game.Status.FINISHED:
        return _unfinished(row)
    if isinstance(row, Job) and row.stopped_by and row.status != Job.Status.DONE:
        running = row.status == Job.Status.RUNNING
        said = gettext("Being stopped by %s") if running else gettext("Stopped by %s")
        return said % row.stopped_by, "warn"
    if isinstance(row, Job) and row.is_without_worker:
        return _("No worker"), "warn"
    if isinstance(row, ModelCall) and row.status == "in_flight" and row.held_until < timezone.now():
        return ModelCall.Status.LOST.label, "plain"
    return row.get_status_display(), _TONES.get(row.status, "plain")


def stop_of(row: Job | Game) -> tuple[str, str]:
    """The cause and the code of what holds it up now. An earlier one is no longer told."""
    if isinstance(row, Job):
        return (row.error, row.error_code) if row.status in Job.STUCK else ("", "")
    job = _play_job(row)
    return stop_of(job) if job else (row.pause_reason, row.pause_code)


def _unfinished(game: Game) -> tuple[Any, Tone]:
    """A game's own status is written only while it is played. Its job knows the rest."""
    job = _play_job(game)
    if job is None:
        return _("Paused") if game.pause_reason else _("Not being played"), "warn"
    if job.stopped_by and job.status != Job.Status.RUNNING:
        return _("Stopped"), "warn"
    is_played = job.status in (Job.Status.RUNNING, Job.Status.WAITING)
    if is_played and not (job.is_without_worker or job.stopped_by):
        return Game.Status.PLAYING.label, "info"
    return standing(job)


def _play_job(game: Game) -> Job | None:
    """Its own, or its tournament's while that is about to take it up again."""
    job = open_jobs().filter(stage="play", subject=game.pk).first()
    if job and job.status in Job.STUCK and not job.stopped_by:
        return tournaments_to_resume(game.pk).first() or job
    return job


def seated(game: Game) -> str:
    names = dict.fromkeys(player.model or player.name for player in game.players.all())
    return Truncator(", ".join(names)).chars(90)


def retirement_pill(model: str) -> str:
    today = timezone.localdate()
    if not (day := retiring(model, today)):
        return ""
    if day <= today:
        return pill(_("Retired on %s") % day.isoformat(), "bad")
    return pill(_("Retires on %s") % day.isoformat(), "warn")


def stage_name(stage: str) -> str:
    return gettext(STAGES[stage].label) if stage in STAGES else stage
