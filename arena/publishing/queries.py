from django.conf import settings
from django.db.models import QuerySet

from arena.publishing.models import Match


def published_matches() -> QuerySet[Match]:
    """What the public may see, newest first. Every public route starts from here."""
    return (
        Match.objects.filter(status=Match.Status.PUBLISHED)
        .select_related("game", "live")
        .order_by("-published_at", "pk")
    )


def public_url(path: str) -> str:
    return settings.WOLFCAST_SITE_URL + path
