"""The public routes of one match. Each starts from `published_matches`."""

from functools import cache
from typing import Any

from django.db import connection
from django.db.models import Exists, OuterRef
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_cookie

from arena.presentation import files
from arena.presentation.caching import cached_response
from arena.publishing.models import Revision
from arena.publishing.queries import match_cards, published_matches, voicing_jobs
from arena.publishing.search import related_matches
from arena.web import watch

RELATED = 4
_ANY_ID = "?"


@require_safe
def page(request: HttpRequest, game_id: str) -> HttpResponseBase:
    return _page(request, game_id, "site/match.html")


@require_safe
@xframe_options_exempt
def embed(request: HttpRequest, game_id: str) -> HttpResponseBase:
    return _page(request, game_id, "site/embed.html")


@require_safe
def file(request: HttpRequest, game_id: str, name: str) -> HttpResponseBase:
    revision_id, version = _live(game_id)
    if name in files.STORED:
        revisions = Revision.objects.select_related("recording", "episode")
        slim = revisions.defer("story_data", "recording__timeline_data", "episode__timeline_data")
        return files.stored_file(request, slim.get(pk=revision_id), name)
    return cached_response(
        request,
        f"{version}:{name}",
        lambda: files.written_file(_revision(revision_id), reverse("match", args=[game_id]), name),
    )


@require_safe
def video(request: HttpRequest, game_id: str, kind: str) -> HttpResponseBase:
    live = get_object_or_404(published_matches(), pk=game_id).live
    assert live
    return files.video_file(request, live, kind)


@require_safe
@vary_on_cookie
def related(request: HttpRequest, game_id: str) -> HttpResponse:
    """Fetched by the page, whose cached copy must not outlive another match's withdrawal."""
    match = get_object_or_404(match_cards(), pk=game_id)
    return render(request, "site/cards.html", {"matches": related_matches(match, RELATED)})


def _page(request: HttpRequest, game_id: str, template: str) -> HttpResponseBase:
    revision_id, version = _live(game_id)
    return cached_response(
        request,
        f"{version}:{template}:{watch.is_guessing(request)}",
        lambda: watch.match_page(
            request, _revision(revision_id), reverse("match", args=[game_id]), template
        ),
    )


def _live(game_id: str) -> tuple[int, str]:
    """The live revision's id, and a key that changes whenever its page does."""
    sql, parameters = _live_query()
    with connection.cursor() as cursor:
        cursor.execute(sql, [game_id if each == _ANY_ID else each for each in parameters])
        row = cursor.fetchone()
    if row is None:
        raise Http404
    revision_id, recording_id, episode_id, changed_at, coming = row
    sound = f"{recording_id}:{episode_id}:{coming}"
    return revision_id, f"{game_id}:{revision_id}:{changed_at.isoformat()}:{sound}"


@cache
def _live_query() -> tuple[str, tuple[Any, ...]]:
    """Compiled once: building it anew took half of a cached page's time."""
    rows = published_matches().filter(pk=_ANY_ID).order_by()
    columns = "live_id", "live__recording_id", "live__episode_id", "changed_at"
    coming = Exists(voicing_jobs().filter(game_id=OuterRef("pk")))
    return rows.values_list(*columns, coming).query.sql_with_params()


def _revision(revision_id: int) -> Revision:
    return Revision.objects.select_related("match__game__sealed", "recording").get(pk=revision_id)
