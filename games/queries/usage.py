from dataclasses import dataclass
from decimal import Decimal

from django.db.models import Count, Q, QuerySet, Sum

from games.models.calls import ModelCall


@dataclass(frozen=True, slots=True)
class Usage:
    calls: int
    input_tokens: int
    output_tokens: int
    # None if any call's cost is unknown.
    cost: Decimal | None


def usage_of(calls: QuerySet[ModelCall]) -> Usage:
    """The totals of those calls that were answered."""
    totals = calls.filter(status=ModelCall.Status.ANSWERED).aggregate(
        calls=Count("pk"),
        read=Sum("input_tokens", default=0),
        written=Sum("output_tokens", default=0),
        paid=Sum("cost", default=Decimal(0)),
        unpriced=Count("pk", filter=Q(cost=None)),
    )
    cost = None if totals["unpriced"] else round(totals["paid"], 8)
    return Usage(totals["calls"], totals["read"], totals["written"], cost)
