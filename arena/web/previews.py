"""A draft's real page, behind a signed link."""

from django.http import Http404, HttpRequest, HttpResponseBase
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from arena.presentation import files
from arena.publishing.previews import previewed_revision
from arena.web import watch


@require_safe
@never_cache
def preview(request: HttpRequest, token: str, name: str | None = None) -> HttpResponseBase:
    """The page, or with a name one of its files."""
    revision, base = previewed_revision(token), reverse("preview", args=[token])
    if revision is None:
        raise Http404
    response: HttpResponseBase
    if name is None:
        response = watch.match_page(request, revision, base, "site/preview.html")
    elif name in files.STORED:
        response = files.stored_file(request, revision, name)
    elif name.endswith(".mp4"):
        response = files.video_file(request, revision, name.removesuffix(".mp4"))
    else:
        response = files.written_file(revision, base, name)
    response["X-Robots-Tag"] = "noindex, nofollow"
    return response
