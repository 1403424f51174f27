"""oEmbed: turns a link to a match into its player."""

from urllib.parse import parse_qsl, urlencode, urlsplit

from django.conf import settings
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.urls import Resolver404, resolve
from django.utils.html import format_html
from django.views.decorators.http import require_safe

from arena.presentation.files import COVER
from arena.presentation.labels import guess_title
from arena.publishing.queries import cover_of, match_cards, url_of
from media.covers.design import WIDE

WIDTH, HEIGHT = 800, 600


@require_safe
def oembed(request: HttpRequest) -> HttpResponse:
    if request.GET.get("format", "json") != "json":
        return HttpResponse("The only format is json.", "text/plain", status=501)
    game_id, options = _linked(request)
    match = get_object_or_404(match_cards(), pk=game_id)
    assert match.live
    widest, tallest = _limit(request, "maxwidth"), _limit(request, "maxheight")
    # The player lays itself out for any box, and a narrow one needs all of its height.
    width, height = min(WIDTH, widest or WIDTH), min(HEIGHT, tallest or HEIGHT)
    # A title or a cover would give the game away to someone who is asked to guess.
    guessing = options.get("view") == "guess"
    title = guess_title(match.game.kind) if guessing else match.live.title
    player = url_of("match-embed", game_id)
    answer = {
        "version": "1.0",
        "type": "video",
        "title": title,
        "provider_name": "Wolfcast",
        "provider_url": url_of("home"),
        "width": width,
        "height": height,
        "html": format_html(
            '<iframe src="{}" width="{}" height="{}" title="{}" '
            'style="border: 0; max-width: 100%" loading="lazy" allowfullscreen></iframe>',
            f"{player}?{urlencode(options)}" if options else player,
            width,
            height,
            title,
        ),
    }
    fits = WIDE[0] <= (widest or WIDE[0]) and WIDE[1] <= (tallest or WIDE[1])
    if fits and not guessing and cover_of(match.live):
        answer["thumbnail_url"] = url_of("match-file", game_id, COVER)
        answer["thumbnail_width"], answer["thumbnail_height"] = WIDE
    return JsonResponse(answer, headers={"Access-Control-Allow-Origin": "*"})


def _linked(request: HttpRequest) -> tuple[str, dict[str, str]]:
    """The match that `url` names, and the time and view that it asks for. Nothing is fetched."""
    if not request.GET.get("url"):
        raise BadRequest("`url` is missing")
    try:
        link = urlsplit(request.GET["url"])
        route = resolve(link.path.rstrip("/") + "/")
    except (ValueError, Resolver404) as error:
        raise Http404 from error
    ours = link.netloc.lower() in (urlsplit(settings.WOLFCAST_SITE_URL).netloc, request.get_host())
    if not ours or route.url_name not in ("match", "match-embed"):
        raise Http404
    options = {name: value for name, value in parse_qsl(link.query) if name in ("t", "view")}
    return route.kwargs["game_id"], options


def _limit(request: HttpRequest, name: str) -> int | None:
    """Consumers send 0 or nothing for no limit."""
    text = request.GET.get(name) or "0"
    if not (text.isdecimal() and len(text) < 10):
        raise BadRequest(f"`{name}` must be a whole number of pixels")
    return int(text) or None
