"""The podcast's routes. Each starts from `published_matches`."""

import hashlib
from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from arena.presentation.caching import cached_response
from arena.presentation.language import in_language
from arena.presentation.ranges import serve_file
from arena.publishing.models import Collection
from arena.publishing.queries import public_collections
from arena.publishing.search import Cursor
from arena.web.feeds.rss import rss_of
from arena.web.feeds.shows import Show, audio_field, audio_of, voiced_matches
from games.core.languages import Language
from games.core.records import printable
from games.logs import AnyLog
from media.captions import webvtt
from media.chapters import chapters_of
from media.queries import podcast_artwork
from media.timeline import Timeline
from media.word_files import LABELS

EPISODES_A_PAGE = 100
_OPEN_TO_WEB_PLAYERS = {"Access-Control-Allow-Origin": "*"}


@require_safe
def feed(
    request: HttpRequest,
    language: Language | None = None,
    slug: str | None = None,
    debates: bool = False,
    cut: bool = False,
) -> HttpResponseBase:
    show = Show(language, _collection(slug) if slug else None, debates, cut)
    matches = show.matches()
    if after := request.GET.get("after"):
        try:
            matches = matches.filter(Cursor.parse(printable(after)).older("pk"))
        except ValueError as error:
            raise BadRequest("`after` is not from a link in this feed") from error
    states = matches.values_list("published_at", "pk", "live_id", audio_field(cut), "changed_at")
    rows = list(states[: EPISODES_A_PAGE + 1])

    def respond() -> HttpResponse:
        ids = [row[1] for row in rows[:EPISODES_A_PAGE]]
        page = list(voiced_matches(cut).filter(pk__in=ids).select_related(audio_field(cut)))
        older = None
        if len(rows) > EPISODES_A_PAGE:
            published_at, last_id = rows[EPISODES_A_PAGE - 1][:2]
            assert published_at
            older = f"{show.feed_path}?after={Cursor(published_at, last_id)}"
        rss = rss_of(show, page, older)
        return HttpResponse(rss, "application/rss+xml; charset=utf-8", headers=_OPEN_TO_WEB_PLAYERS)

    key = _digest(show.feed_path, show.title, show.description, show.author, show.owner_email, rows)
    return cached_response(request, f"podcast:{key}", respond)


@require_safe
def artwork(
    request: HttpRequest,
    language: Language = "en",
    slug: str | None = None,
    debates: bool = False,
    cut: bool = False,
) -> HttpResponseBase:
    with in_language(language):
        motto = _("Debates on any question") if debates else _("Language models play Werewolf")
        usual = settings.WOLFCAST_PODCAST_TITLE or motto
        title = _collection(slug).title if slug else usual
    if cut:
        title = LABELS.say("episodes_podcast", language, title=title)
    return cached_response(
        request,
        f"artwork:{_digest(language, title, debates)}",
        lambda: HttpResponse(podcast_artwork(title, language, debates=debates), "image/jpeg"),
    )


@require_safe
def audio(request: HttpRequest, game_id: str, version: str, cut: bool = False) -> HttpResponseBase:
    """An app may hold an older `version` of the address. It gets the audio that is live."""
    field = audio_field(cut)
    matches = voiced_matches(cut).select_related(field).defer(f"{field}__timeline_data")
    recording = audio_of(get_object_or_404(matches, pk=game_id), cut)
    return serve_file(
        request,
        recording.audio,
        content_type="audio/mpeg",
        version=_digest(recording.audio.name),
        modified=recording.created_at,
        in_pieces=False,
    )


def _companion(
    write: Callable[[AnyLog, Timeline, Language], HttpResponse],
) -> Callable[..., HttpResponseBase]:
    """Makes the view of a file that goes with an episode's audio, and changes only with it."""

    @require_safe
    def view(request: HttpRequest, game_id: str, cut: bool = False) -> HttpResponseBase:
        match = get_object_or_404(voiced_matches(cut), pk=game_id)
        live, recording = match.live, audio_of(match, cut)
        assert live
        response = cached_response(
            request,
            f"episode:{_digest(request.path, recording.pk, match.changed_at)}",
            lambda: write(match.game.any_log, recording.timeline, live.story.language),
        )
        for header, value in _OPEN_TO_WEB_PLAYERS.items():
            response[header] = value
        return response

    return view


@_companion
def chapters(log: AnyLog, timeline: Timeline, language: Language) -> HttpResponse:
    listed = [
        {"startTime": chapter.start, "endTime": chapter.end, "title": chapter.title}
        for chapter in chapters_of(log, timeline, language)
    ]
    document = {"version": "1.2.0", "chapters": listed}
    return JsonResponse(document, content_type="application/json+chapters")


@_companion
def transcript(log: AnyLog, timeline: Timeline, language: Language) -> HttpResponse:
    return HttpResponse(webvtt(log, timeline, language), "text/vtt; charset=utf-8")


def _collection(slug: str) -> Collection:
    return get_object_or_404(public_collections(), slug=slug)


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]
