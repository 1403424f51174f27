"""Published matches for tests, made quickly: the audio is a tone, not speech."""

import hashlib
import math
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import imageio_ffmpeg
from django.core.files.base import ContentFile

from arena.publishing.actions import attach_episode, attach_recording, draft_match, publish_match
from arena.publishing.queries import episode_cut
from games.actions.storing import store_log
from games.models import Game
from media.models import Recording
from media.script import reading_timeline
from media.timeline import Timeline
from summaries.actions import sign_off
from summaries.factual import story_from_facts
from summaries.queries import unpublishable_lines

# MPEG-2 at 24 kHz and 32 kbit/s has frames of 96 bytes that last 24 ms.
FRAME_BYTES, FRAME_SECONDS = 96, 0.024


def drafted(log, story=None):
    game, _ = store_log(log, Game.Origin.IMPORTED if log.source else Game.Origin.PLAYED)
    return draft_match(game, story or story_from_facts(log))


def published(log, story=None, *, audio=False):
    """Lines of `story` that no checker has passed are signed off by an editor."""
    match = drafted(log, story)
    for line in unpublishable_lines(match.game, story) if story else ():
        sign_off(match.game, line, editor="tester", reason="a test")
    publish_match(match)
    if audio:
        add_tone(match)
    return match


def add_tone(match, pace=1.25):
    """Audio for the latest revision. Like real speech, it does not keep to reading time."""
    reading = reading_timeline(match.game.any_log, match.latest.story)
    timeline = Timeline(
        cues=[
            cue.model_copy(update={"start": cue.start * pace, "end": cue.end * pace})
            for cue in reading.cues
        ],
        duration=reading.duration * pace,
    )
    return add_audio(match, tone(timeline.duration), timeline)


def add_episode_tone(match):
    timeline = episode_cut(match.latest).reading_timeline()
    return add_audio(match, tone(timeline.duration), timeline, attach_episode)


def add_audio(match, sound, timeline, attach=attach_recording):
    recording = Recording.objects.create(
        game=match.game,
        inputs=hashlib.sha256(timeline.model_dump_json().encode()).hexdigest(),
        audio=ContentFile(sound, name=f"tone-{match.pk}.mp3"),
        size=len(sound),
        duration=timeline.duration,
        engine="tone",
        timeline_data=timeline.model_dump(mode="json"),
    )
    attach(match.latest, recording)
    match.refresh_from_db()
    return recording


def tone(seconds):
    """A constant-bitrate MP3 of any length, from one second that is encoded once."""
    second, frames = _one_second(), math.ceil(seconds / FRAME_SECONDS)
    return (second * math.ceil(seconds + 1))[: frames * FRAME_BYTES]


@cache
def _one_second():
    options = (
        "-f lavfi -i sine=330:r=24000:d=1 -b:a 32k -reservoir 0 -write_xing 0 -id3v2_version 0"
    )
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "tone.mp3")
        command = [imageio_ffmpeg.get_ffmpeg_exe(), *options.split(), path]
        subprocess.run(command, check=True, capture_output=True)
        return path.read_bytes()
