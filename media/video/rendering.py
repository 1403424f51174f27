import hashlib
import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.files.storage import default_storage

from games.core.errors import WolfcastError
from games.models import Game
from games.work import Work
from media.models import Cover, Recording, Video
from media.storing import copy_out, store, workbench
from media.video.art import Words
from media.video.cutting import Reel
from media.video.encoding import write_mp4
from media.video.screen import Sheet
from media.video.stage import Stage
from media.word_files import NARRATOR
from summaries.story import Story

# Raise it when videos are drawn or encoded differently.
_VERSION = 4


@dataclass(frozen=True)
class Material:
    """What a video is made from. Without a recording it is silent, on reading time."""

    game: Game
    story: Story
    reel: Reel
    recording: Recording | None
    # An uploaded one, to open on in the place of the drawn one.
    cover: Cover | None
    words: Words
    # These are as in a Video.
    kind: Video.Kind
    edition: str
    at: int = 0


def render_video(material: Material, work: Work) -> Video:
    """The video, rendered unless it exists for these words, this cover and this sound."""
    game, reel = material.game, material.reel
    which: dict[str, Any] = {"edition": material.edition, "kind": material.kind, "at": material.at}
    sound = material.recording and material.recording.audio.name
    depends_on = [_VERSION, which, repr(reel), sound, settings.WOLFCAST_FONT, material.words]
    inputs = hashlib.sha256(json.dumps(depends_on).encode()).hexdigest()
    video = game.videos.filter(inputs=inputs).first()
    if video and default_storage.exists(video.file.name):
        return video

    with workbench("the video") as folder:
        path = folder / "video.mp4"
        _film(material, path, work)
        fields = {
            "inputs": inputs,
            "duration": reel.duration,
            "chapters": [chapter.model_dump() for chapter in reel.chapters],
            "size": path.stat().st_size,
            "file": store(path, f"videos/{game.id}/{material.kind}-{inputs[:24]}"),
        }
    with work.saving():
        return game.videos.update_or_create(**which, defaults=fields)[0]


def _film(material: Material, path: Path, work: Work) -> None:
    story, reel, audio = material.story, material.reel, None
    if material.recording:
        audio = path.with_suffix(".mp3")
        try:
            copy_out(material.recording.audio, audio)
        except FileNotFoundError as error:
            raise WolfcastError(
                f"the match's audio file is gone: `wolfcast produce {material.game.id}` makes it",
                "audio_gone",
            ) from error
    stage = Stage(material.game.any_log, story, material.words, material.cover, reel)
    beats = stage.beats()

    def sheets() -> Iterator[Sheet]:
        for done, beat in enumerate(beats):
            work.progress(done, len(beats))
            yield stage.sheet(beat)

    disclosure = NARRATOR.say("disclosure", story.language)
    tags = {"title": reel.headline or story.title.text, "artist": "Wolfcast", "comment": disclosure}
    write_mp4(reel, [beat.start for beat in beats], sheets(), audio, tags, path)
