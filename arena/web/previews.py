"""A draft's real page, behind a signed link."""

from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from arena.publishing.models import Revision
from arena.publishing.previews import previewed_revision
from arena.web import watch


@require_safe
@never_cache
def page(request: HttpRequest, token: str) -> HttpResponseBase:
    revision = _revision(token)
    base = reverse("preview", args=[token])
    return _unlisted(watch.match_page(request, revision, base, "site/preview.html"))


@require_safe
@never_cache
def file(request: HttpRequest, token: str, name: str) -> HttpResponseBase:
    revision = _revision(token)
    return _unlisted(watch.match_file(request, revision, reverse("preview", args=[token]), name))


def _revision(token: str) -> Revision:
    if revision := previewed_revision(token):
        return revision
    raise Http404


def _unlisted(response: HttpResponseBase) -> HttpResponseBase:
    response["X-Robots-Tag"] = "noindex, nofollow"
    return response
