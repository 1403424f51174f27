from arena.jobs.models import Job
from arena.publishing.models import Match, Revision

__all__ = ["Job", "Match", "Revision"]
