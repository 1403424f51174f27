"""A match's videos. Each belongs to the words and sound that it was rendered from."""

from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from arena.presentation.ranges import serve_file
from arena.publishing.queries import published_matches, videos_of


@require_safe
def video(request: HttpRequest, game_id: str, kind: str) -> HttpResponseBase:
    live = get_object_or_404(published_matches(), pk=game_id).live
    assert live
    found = videos_of(live).get(kind)
    if found is None:
        raise Http404
    response = serve_file(
        request,
        found.file,
        content_type="video/mp4",
        version=found.inputs,
        modified=found.rendered_at,
        in_pieces=False,
    )
    name = f"wolfcast-{game_id}-{kind}.mp4"
    response["Content-Disposition"] = str(
        content_disposition_header("download" in request.GET, name)
    )
    return response
