"""What a migration leaves to a worker."""

from django.utils.translation import gettext_noop

from arena.pipeline.jobs.models import Job
from arena.pipeline.registry import Stage
from arena.publishing.actions import relist_match
from arena.publishing.models import Match
from games.work import Work
from media.storing import stored_files, workbench


@Stage("relist", gettext_noop("Renewing the cards and the search index"), stoppable=False)
def relist(job: Job, work: Work) -> None:
    """Until its turn comes, a match is listed and found as before."""
    ids = list(Match.objects.filter(status=Match.Status.PUBLISHED).values_list("pk", flat=True))
    for done, match_id in enumerate(ids):
        work.progress(done, len(ids))
        with work.saving():
            relist_match(match_id)


@Stage("compress", gettext_noop("Compressing the spoken lines"), queue="media")
def compress(job: Job, work: Work) -> None:
    from media.audio.clips import ClipCache  # A web process has no use for the codecs.

    names = [name for name in stored_files("clips/") if name.endswith(".wav")]
    with workbench("a spoken line") as folder:
        for done, name in enumerate(names):
            work.progress(done, len(names))
            ClipCache(folder).compress(name)
