from arena.jobs.models import Job
from arena.partners import models as partners  # noqa: F401
from arena.publishing.models import Collection, CollectionEntry, Facet, Match, Revision, Term
from arena.seats import models as seats  # noqa: F401

__all__ = ["Collection", "CollectionEntry", "Facet", "Job", "Match", "Revision", "Term"]
