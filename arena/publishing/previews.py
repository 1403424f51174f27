"""Signed links to one revision. Whoever has one may see it, without logging in."""

from datetime import timedelta

from django.core import signing
from django.urls import reverse

from arena.publishing.models import Revision

LIFETIME = timedelta(days=7)
_SALT = "wolfcast.preview"


def preview_path(revision: Revision) -> str:
    token = signing.dumps([revision.pk, revision.match.preview_key], salt=_SALT)
    return reverse("preview", args=[token])


def previewed_revision(token: str) -> Revision | None:
    """None if the link is forged, too old, or ended."""
    try:
        revision_id, key = signing.loads(token, salt=_SALT, max_age=LIFETIME)
    except signing.BadSignature:
        return None
    revisions = Revision.objects.select_related("match__game", "recording")
    return revisions.filter(pk=revision_id, match__preview_key=key).first()
