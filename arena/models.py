from arena.jobs.models import Job
from arena.publishing.models import Collection, CollectionEntry, Facet, Match, Revision, Term

__all__ = ["Collection", "CollectionEntry", "Facet", "Job", "Match", "Revision", "Term"]
