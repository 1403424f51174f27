from typing import Any

from django import template
from django.conf import settings

from arena.seats.queries import games_on_air

register = template.Library()

SHOWN_GAMES = 4


@register.inclusion_tag("live/offers.html")
def live_offers() -> dict[str, Any]:
    """A seat against the bots, and the games that can be watched now."""
    return {"open_seats": settings.WOLFCAST_OPEN_SEATS, "tables": games_on_air()[:SHOWN_GAMES]}
