from typing import Any

from django.db.models import F, QuerySet

from games.models.scores import SeatScore
from games.scoring.pooling import ROW_COLUMNS


def seat_rows(seats: QuerySet[SeatScore], *also: str) -> list[dict[str, Any]]:
    """Rows for `pool`, with any fields to group them by, such as `player__model`."""
    return list(seats.values(*ROW_COLUMNS, *also, game=F("score_id")))
