"""The stage that audits the checkers."""

from django.utils.translation import gettext_noop

from arena.pipeline.jobs.models import Job
from arena.pipeline.registry import Stage
from games.work import Work
from summaries.actions.auditing import run_audit
from summaries.audit.runs import get_audit
from summaries.models.audits import Audit


@Stage("audit", gettext_noop("Auditing the checkers"), subject=(Audit, "pk"))
def audit(job: Job, work: Work) -> None:
    run_audit(get_audit(job.subject), work)
