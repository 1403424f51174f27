"""Where a match, a game, a job or a delivery stands, in words."""

from typing import Any, Literal

from django.db.models import F, Q
from django.utils import timezone
from django.utils.html import format_html, format_html_join
from django.utils.text import Truncator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from arena.partners.models import Delivery
from arena.pipeline.jobs.models import Job
from arena.pipeline.registry import STAGES
from arena.publishing.models import Match
from games.llm.retirement import retiring
from games.models import Game

Tone = Literal["good", "bad", "warn", "info", "plain"]

MATCH_STATES = {
    "draft": (_("Draft"), Q(in_review=False) & ~Q(latest=F("live")) & ~Q(latest=F("scheduled"))),
    "in_review": (_("In review"), Q(in_review=True)),
    "scheduled": (_("Scheduled"), Q(scheduled__isnull=False)),
    "published": (_("Published"), Q(status=Match.Status.PUBLISHED)),
    "withdrawn": (_("Withdrawn"), Q(status=Match.Status.WITHDRAWN)),
}
STUCK = (Job.Status.FAILED, Job.Status.PAUSED)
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
    if match.status == Match.Status.WITHDRAWN:
        pills.append(pill(_("Withdrawn"), "bad"))
    if match.scheduled_id:
        pills.append(pill(_("Scheduled"), "info"))
    if match.in_review:
        pills.append(pill(_("In review"), "warn"))
    elif match.latest_id not in (match.live_id, match.scheduled_id):
        pills.append(pill(_("Draft")))
    return format_html_join(" ", "{}", zip(pills))


def status_pill(row: Job | Game | Delivery) -> str:
    if isinstance(row, Job) and row.stopped_by and row.status != Job.Status.DONE:
        running = row.status == Job.Status.RUNNING
        said = gettext("Being stopped by %s") if running else gettext("Stopped by %s")
        return pill(said % row.stopped_by, "warn")
    if isinstance(row, Game) and row.status == Game.Status.PAUSED and row.pause_code == "stopped":
        return pill(gettext("Stopped"), "warn")
    return pill(row.get_status_display(), _TONES.get(row.status, "plain"))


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
