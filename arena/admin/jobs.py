from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.text import Truncator
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from arena.admin.screens import Screens
from arena.admin.states import PUBLISHING_STAGES, STAGE_NAMES, STUCK, job_pill, visible_jobs
from arena.jobs.dispatch import submit
from arena.jobs.models import Job


@admin.register(Job)
class JobAdmin(Screens):
    list_display = ["task", "about", "state", "cause", "created_at"]
    list_filter = ["status", "stage"]
    search_fields = ["subject", "error"]
    ordering = ["-pk"]
    actions = ["retry", "dismiss"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Job]:
        return visible_jobs(request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def get_urls(self) -> list[URLPattern]:
        retry = self.route("<int:job_id>/retry/", self.retry_view, "arena.change_job", post=True)
        return [retry, *super().get_urls()]

    @admin.display(description=_("stage"), ordering="stage")
    def task(self, job: Job) -> str:
        return str(STAGE_NAMES.get(job.stage, job.stage))

    @admin.display(description=_("Subject"))
    def about(self, job: Job) -> str:
        return job.subject

    @admin.display(description=_("status"), ordering="status")
    def state(self, job: Job) -> str:
        return job_pill(job)

    @admin.display(description=_("cause"))
    def cause(self, job: Job) -> str:
        return Truncator(job.error).chars(140)

    def change_view(self, request: HttpRequest, object_id: str, **options: Any) -> HttpResponse:
        job = self.found(request, object_id)
        return self.page(request, "desk/job.html", self.task(job), job=job, jobs=[job])

    def retry_view(self, request: HttpRequest, job_id: int) -> HttpResponse:
        job = self.found(request, str(job_id))
        self.retry(request, Job.objects.filter(pk=job.pk))
        back = request.headers.get("Referer", "")
        is_ours = url_has_allowed_host_and_scheme(back, {request.get_host()})
        return redirect(back if is_ours else "admin:index")

    @admin.action(description=_("Retry"), permissions=["change"])
    def retry(self, request: HttpRequest, jobs: QuerySet[Job]) -> None:
        stuck = _stuck(request, jobs)
        for job in stuck:
            submit([job.stage], job.game or job.subject)
        said = ngettext("%s job is queued again.", "%s jobs are queued again.", len(stuck))
        messages.success(request, said % len(stuck))

    @admin.action(description=_("Give up"), permissions=["change"])
    def dismiss(self, request: HttpRequest, jobs: QuerySet[Job]) -> None:
        given_up = _stuck(request, jobs).delete()[0]
        messages.success(request, gettext("Jobs given up: %s.") % given_up)


def _stuck(request: HttpRequest, jobs: QuerySet[Job]) -> QuerySet[Job]:
    stuck = Job.objects.filter(pk__in=jobs.values("pk"), status__in=STUCK)
    may_publish = request.user.has_perm("arena.publish_match")
    return stuck if may_publish else stuck.exclude(stage__in=PUBLISHING_STAGES)
