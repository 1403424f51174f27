from django.utils.translation import gettext_noop

from arena.pipeline.jobs.models import Job
from arena.pipeline.registry import Stage
from arena.publishing.actions import relist_match
from arena.publishing.models import Match
from games.work import Work


@Stage("relist", gettext_noop("Renewing the cards and the search index"))
def relist(job: Job, work: Work) -> None:
    """After an upgrade. Until its turn comes, a match is listed and found as before."""
    ids = list(Match.objects.filter(status=Match.Status.PUBLISHED).values_list("pk", flat=True))
    for done, match_id in enumerate(ids):
        work.progress(done, len(ids))
        with work.saving():
            relist_match(match_id)
