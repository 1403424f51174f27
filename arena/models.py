from arena.once.models import Receipt
from arena.partners.models import (
    ApiKey,
    Change,
    Delivery,
    DeliveryAttempt,
    Partner,
    Submission,
    Webhook,
)
from arena.pipeline.jobs.models import Job
from arena.publishing.models import (
    Collection,
    CollectionEntry,
    Facet,
    HistoryEntry,
    Match,
    Revision,
    Term,
)
from arena.seats.models import ChosenName, LiveTable, Seat

__all__ = [
    "ApiKey",
    "Change",
    "ChosenName",
    "Collection",
    "CollectionEntry",
    "Delivery",
    "DeliveryAttempt",
    "Facet",
    "HistoryEntry",
    "Job",
    "LiveTable",
    "Match",
    "Partner",
    "Receipt",
    "Revision",
    "Seat",
    "Submission",
    "Term",
    "Webhook",
]
