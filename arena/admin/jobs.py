from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from arena.admin.causes import explained
from arena.admin.screens import Screens, column, go_back, live_column, route
from arena.admin.states import stage_name, status_pill, stop_of
from arena.admin.stopping import stop_jobs
from arena.admin.visible_jobs import visible_jobs
from arena.pipeline.jobs.actions import give_up
from arena.pipeline.jobs.dispatch import submit
from arena.pipeline.jobs.models import Job
from arena.pipeline.registry import STAGES, stages_of
from games.models import Game


class StageFilter(admin.SimpleListFilter):
    title = _("stage")
    parameter_name = "stage"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        present = set(visible_jobs(request).values_list("stage", flat=True).distinct())
        return [(stage, stage_name(stage)) for stage in STAGES if stage in present]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Job]) -> QuerySet[Job]:
        return queryset.filter(stage=self.value()) if self.value() in STAGES else queryset


@admin.register(Job)
class JobAdmin(Screens):
    list_display = ["task", "about", "state", "cause", "created_at"]
    list_filter = ["status", StageFilter]
    search_fields = ["subject", "subject_name", "error"]
    ordering = ["-pk"]
    actions = ["retry", "stop", "dismiss"]
    list_before_template = "desk/stop_debates.html"

    task = column(_("stage"), lambda job: stage_name(job.stage), "stage")
    about = column(_("Subject"), "subject_name")
    state = live_column("state", _("status"), status_pill, "status")
    cause = live_column("cause", _("cause"), lambda job: explained(*stop_of(job), 140))

    def get_queryset(self, request: HttpRequest) -> QuerySet[Job]:
        return visible_jobs(request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        count = _debating(request).values("game").distinct().count()
        response: HttpResponse = super().changelist_view(request, {"debates_under_way": count})
        return response

    def change_view(self, request: HttpRequest, object_id: str, **options: Any) -> HttpResponse:
        job = self.found(request, object_id)
        title = stage_name(job.stage)
        return self.page(request, "desk/job.html", title, job=job, subject_url=_subject_url(job))

    @route("<int:job_id>/retry/", "arena.change_job")
    def retry_view(self, request: HttpRequest, job_id: int) -> HttpResponse:
        job = self.found(request, str(job_id))
        self.retry(request, Job.objects.filter(pk=job.pk))
        return go_back(request)

    @route("<int:job_id>/stop/", "arena.change_job")
    def stop_view(self, request: HttpRequest, job_id: int) -> HttpResponse:
        job = self.found(request, str(job_id))
        stop_jobs(request, Job.objects.filter(pk=job.pk))
        return go_back(request)

    @route("stop-debates/", "arena.change_job")
    def stop_debates_view(self, request: HttpRequest) -> HttpResponse:
        stop_jobs(request, _debating(request))
        return redirect("admin:arena_job_changelist")

    @admin.action(description=_("Stop"), permissions=["change"])
    def stop(self, request: HttpRequest, jobs: QuerySet[Job]) -> None:
        stop_jobs(request, jobs)

    @admin.action(description=_("Retry, or go on"), permissions=["change"])
    def retry(self, request: HttpRequest, jobs: QuerySet[Job]) -> None:
        stuck = _stuck(request, jobs)
        for job in stuck:
            submit([job.stage], job.game or job.subject)
        said = ngettext("%s job is queued again.", "%s jobs are queued again.", len(stuck))
        messages.success(request, said % len(stuck))

    @admin.action(description=_("Give up"), permissions=["change"])
    def dismiss(self, request: HttpRequest, jobs: QuerySet[Job]) -> None:
        given_up = give_up(_stuck(request, jobs))
        messages.success(request, gettext("Jobs given up: %s.") % given_up)


def _subject_url(job: Job) -> str | None:
    """The screen of what a job works on, if that is not a game."""
    subject = STAGES[job.stage].subject if job.stage in STAGES else None
    if not subject or not admin.site.is_registered(subject[0]):
        return None
    screen = f"admin:{subject[0]._meta.label_lower.replace('.', '_')}_change"
    return reverse(screen, args=[job.subject.partition(":")[0]])


def _debating(request: HttpRequest) -> QuerySet[Job]:
    """Debates start by the dozen, and no screen holds those that started together."""
    jobs = visible_jobs(request).filter(status__in=Job.UNDER_WAY, stopped_by="")
    return jobs.filter(game__kind=Game.Kind.DEBATE).exclude(stage="release")


def _stuck(request: HttpRequest, jobs: QuerySet[Job]) -> QuerySet[Job]:
    stuck = Job.objects.filter(pk__in=jobs.values("pk"), status__in=Job.STUCK)
    may_publish = request.user.has_perm("arena.publish_match")
    return stuck if may_publish else stuck.exclude(stage__in=stages_of("publishing"))
