"""The files of a match, made from any revision. Nothing here asks who may see it."""

from collections.abc import Callable

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.utils.http import content_disposition_header

from arena.presentation.labels import clock_time
from arena.presentation.ranges import serve_file
from arena.presentation.replay import replay_of
from arena.publishing.models import Revision
from arena.publishing.queries import (
    cover_of,
    episode_timeline_of,
    is_being_voiced,
    played_log,
    public_log,
    public_url,
    videos_of,
)
from media.captions import webvtt
from media.models import Recording
from media.queries import has_voices
from summaries.names import story_names

AUDIO, EPISODE, COVER, SQUARE = "audio.mp3", "episode.mp3", "cover.jpg", "square.jpg"
EPISODE_CAPTIONS = "episode.vtt"
# These are read from storage. The others are written on request.
STORED = (AUDIO, EPISODE, COVER, SQUARE)


def stored_file(request: HttpRequest, revision: Revision, name: str) -> HttpResponseBase:
    if name in (AUDIO, EPISODE):
        return _audio(request, revision, name)
    cover = cover_of(revision)
    if cover is None:
        raise Http404
    return serve_file(
        request,
        cover.wide if name == COVER else cover.square,
        content_type="image/jpeg",
        version=cover.inputs,
        modified=cover.created_at,
        in_pieces=False,
    )


def video_file(request: HttpRequest, revision: Revision, name: str) -> HttpResponseBase:
    """Only a video of this revision's words and sound is served."""
    video = videos_of(revision).get(name)
    if video is None:
        raise Http404
    response = serve_file(
        request,
        video.file,
        content_type="video/mp4",
        version=video.inputs,
        modified=video.rendered_at,
        in_pieces=False,
    )
    download = "download" in request.GET
    response["Content-Disposition"] = _disposition(revision, f"{name}.mp4", download=download)
    return response


def written_file(revision: Revision, base: str, name: str) -> HttpResponse:
    if name == "replay.json":
        replay = {**replay_of(revision).as_json(), "sound": sound_of(revision, base)}
        replay["episode"]["sound"] = sound_of(revision, base, EPISODE)
        return JsonResponse(replay, json_dumps_params={"ensure_ascii": False})
    if name not in DOWNLOADS:
        raise Http404
    content_type, write = DOWNLOADS[name]
    headers = {"Content-Disposition": _disposition(revision, name)}
    return HttpResponse(write(revision), f"{content_type}; charset=utf-8", headers=headers)


def sound_of(revision: Revision, base: str, name: str = AUDIO) -> dict[str, str]:
    if recording := _recording(revision, name):
        return {"state": "ready", "url": f"{base}{name}?play={_version(recording)}"}
    return {"state": "coming" if is_audio_coming(revision) else "none"}


def is_audio_coming(revision: Revision) -> bool:
    return is_being_voiced(revision.match_id) and has_voices(revision.match.game, revision.story)


def _recording(revision: Revision, name: str) -> Recording | None:
    return revision.episode if name == EPISODE else revision.recording


def _audio(request: HttpRequest, revision: Revision, name: str) -> HttpResponseBase:
    recording, played = _recording(revision, name), request.GET.get("play")
    # A page that was opened before new audio came must not hear it against its old timeline.
    if recording is None or played not in (None, _version(recording)):
        raise Http404
    response = serve_file(
        request,
        recording.audio,
        content_type="audio/mpeg",
        version=recording.inputs,
        modified=recording.created_at,
        in_pieces=played is not None,
    )
    if "download" in request.GET:
        response["Content-Disposition"] = _disposition(revision, name)
    return response


def _version(recording: Recording) -> str:
    return recording.inputs[:12]


def _summary_text(revision: Revision) -> str:
    replay = replay_of(revision)
    story, best = replay.story, replay.page_words()["best"]
    names = story_names(replay.log, story.language)
    paragraphs = [
        [story.title.text],
        [line.text for line in story.summary],
        [f"{best} {names[story.mvp.seat]}", story.mvp.reason.text] if story.mvp else [],
        [f"{clock_time(moment['start'])} {moment['caption']}" for moment in replay.highlights],
        [public_url(revision.match.get_absolute_url())],
    ]
    return "\n\n".join("\n".join(lines) for lines in paragraphs if lines) + "\n"


def _log_document(revision: Revision) -> str:
    game, shown = revision.match.game.as_played, played_log(revision)
    return game.log_document if shown is game.any_log else shown.model_dump_json()


def _captions(revision: Revision) -> str:
    replay = replay_of(revision)
    return webvtt(replay.log, replay.timeline, replay.story.language)


def _episode_captions(revision: Revision) -> str:
    return webvtt(public_log(revision), episode_timeline_of(revision), revision.story.language)


DOWNLOADS: dict[str, tuple[str, Callable[[Revision], str]]] = {
    "log.json": ("application/json", _log_document),
    "summary.txt": ("text/plain", _summary_text),
    "captions.vtt": ("text/vtt", _captions),
    EPISODE_CAPTIONS: ("text/vtt", _episode_captions),
}


def _disposition(revision: Revision, name: str, *, download: bool = True) -> str:
    return str(content_disposition_header(download, f"wolfcast-{revision.match_id}-{name}"))
