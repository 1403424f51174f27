"""The match page and its files, made from any revision: the live one, or a draft to preview.

Nothing here asks who may see the revision. `base` is the address under which the caller serves
`match_file`, such as `/matches/ID/`.
"""

from collections.abc import Callable
from itertools import groupby
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.utils.http import content_disposition_header

from arena.publishing.models import Revision
from arena.publishing.queries import is_being_voiced, public_url
from arena.web.language import visitor_language
from arena.web.ranges import serve_file
from arena.web.replay import Passage, Replay
from arena.web.wording import clock_time, player_words
from games.rules.events import Action
from games.wording import phase_name
from media.captions import webvtt
from summaries.tags import tags_of

AUDIO = "audio.mp3"


def match_page(
    request: HttpRequest, revision: Revision, base: str, template: str = "site/match.html"
) -> HttpResponse:
    replay = Replay(revision)
    log, story = replay.log, replay.story
    actions = log.events_of(Action)
    context = {
        "match": revision.match,
        "revision": revision,
        "base": base,
        "share_url": public_url(revision.match.get_absolute_url()),
        "log": log,
        "story": story,
        "replay": replay,
        "guessing": is_guessing(request),
        "sound": _sound(revision, base),
        "tags": tags_of(log, story, visitor_language()),
        "mvp": log.player(story.mvp.seat) if story.mvp else None,
        "summary": [
            {"line": line, "passage": replay.passage_at(min(line.events)) if line.events else None}
            for line in story.summary
        ],
        "scenes": _scenes(replay),
        "has_minds": any(action.reasoning or action.player_beliefs for action in actions),
        "all_bots": all(player.kind == "bot" for player in log.players),
        "words": player_words(),
    }
    return render(request, template, context)


def match_file(request: HttpRequest, revision: Revision, base: str, name: str) -> HttpResponseBase:
    return audio_file(request, revision) if name == AUDIO else text_file(revision, base, name)


def is_guessing(request: HttpRequest) -> bool:
    return request.GET.get("view") == "guess"


def audio_file(request: HttpRequest, revision: Revision) -> HttpResponseBase:
    recording = revision.recording
    if recording is None:
        raise Http404
    download = "download" in request.GET
    response = serve_file(
        request,
        recording.audio,
        content_type="audio/mpeg",
        version=recording.inputs,
        modified=recording.created_at,
        in_pieces=not download,
    )
    if download:
        response["Content-Disposition"] = _attachment(revision, AUDIO)
    return response


def text_file(revision: Revision, base: str, name: str) -> HttpResponse:
    if name == "replay.json":
        replay = {**Replay(revision).as_json(), "sound": _sound(revision, base)}
        return JsonResponse(replay, json_dumps_params={"ensure_ascii": False})
    if name not in DOWNLOADS:
        raise Http404
    content_type, write = DOWNLOADS[name]
    headers = {"Content-Disposition": _attachment(revision, name)}
    return HttpResponse(write(revision), f"{content_type}; charset=utf-8", headers=headers)


def _summary_text(revision: Revision) -> str:
    replay = Replay(revision)
    story = replay.story
    paragraphs = [
        [story.title.text],
        [line.text for line in story.summary],
        [f"MVP {replay.log.player(story.mvp.seat).name}", story.mvp.reason.text]
        if story.mvp
        else [],
        [f"{clock_time(moment['start'])} {moment['caption']}" for moment in replay.highlights],
        [public_url(revision.match.get_absolute_url())],
    ]
    return "\n\n".join("\n".join(lines) for lines in paragraphs if lines) + "\n"


def _captions(revision: Revision) -> str:
    replay = Replay(revision)
    return webvtt(replay.log, replay.timeline, replay.story.language)


DOWNLOADS: dict[str, tuple[str, Callable[[Revision], str]]] = {
    "log.json": ("application/json", lambda revision: revision.match.game.sealed.document),
    "summary.txt": ("text/plain", _summary_text),
    "captions.vtt": ("text/vtt", _captions),
}


def _attachment(revision: Revision, name: str) -> str:
    return str(content_disposition_header(True, f"wolfcast-{revision.match_id}-{name}"))


def _sound(revision: Revision, base: str) -> dict[str, str]:
    if recording := revision.recording:
        return {"state": "ready", "url": f"{base}{AUDIO}?v={recording.inputs[:12]}"}
    return {"state": "coming" if is_being_voiced(revision.match_id) else "none"}


def _scenes(replay: Replay) -> list[dict[str, Any]]:
    """The transcript, by night and day. Within a passage, each voice has a paragraph."""

    def title(passage: Passage) -> str:
        event = passage.event
        return (
            phase_name(event.phase, event.round, replay.story.language)
            if event and event.round
            else ""
        )

    def paragraphs(passage: Passage) -> list[dict[str, Any]]:
        return [
            {"speaker": replay.log.player(seat) if seat else None, "cues": list(cues)}
            for seat, cues in groupby(passage.cues, key=lambda cue: cue.seat)
        ]

    return [
        {"title": name, "passages": [(passage, paragraphs(passage)) for passage in passages]}
        for name, passages in groupby(replay.passages, key=title)
    ]
