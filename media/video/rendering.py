import hashlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from django.core.files.storage import default_storage
from PIL import Image

from games.core.errors import WolfcastError
from games.models import Game
from games.work import Work
from media.models import Cover, Recording, Video
from media.queries import edition_of
from media.storing import copy_out, store, workbench
from media.timeline import Timeline
from media.video.art import Words
from media.video.cutting import Cut, Excerpt, highlights_cut, whole_cut
from media.video.encoding import write_mp4
from media.video.stage import Stage
from media.word_files import NARRATOR
from summaries.story import Story

# Raise it when videos are drawn or encoded differently.
_VERSION = 3


@dataclass(frozen=True)
class Material:
    """What a video is made from. Without a recording it is silent, on reading time."""

    game: Game
    story: Story
    timeline: Timeline
    recording: Recording | None
    # An uploaded one, to open on in the place of the drawn one.
    cover: Cover | None
    excerpts: Sequence[Excerpt]
    words: Words


def render_video(material: Material, kind: Video.Kind, work: Work) -> Video:
    """The video, rendered unless it exists for this title, cover, highlights and sound."""
    game, cut = material.game, _cut(material, kind)
    cover_id = material.cover.pk if material.cover else None
    edition = edition_of(material.story, material.timeline, cover_id)
    sound = material.recording and material.recording.audio.name
    depends_on = [_VERSION, edition, kind, sound, settings.WOLFCAST_FONT, material.words]
    inputs = hashlib.sha256(json.dumps(depends_on).encode()).hexdigest()
    video = game.videos.filter(inputs=inputs).first()
    if video and default_storage.exists(video.file.name):
        return video

    with workbench("the video") as folder:
        path = folder / "video.mp4"
        _film(material, cut, path, work)
        fields = {
            "inputs": inputs,
            "duration": cut.duration,
            "chapters": [chapter.model_dump() for chapter in cut.chapters],
            "size": path.stat().st_size,
            "file": store(path, f"videos/{game.id}/{kind}-{inputs[:24]}"),
        }
    with work.saving():
        return game.videos.update_or_create(edition=edition, kind=kind, defaults=fields)[0]


def _cut(material: Material, kind: Video.Kind) -> Cut:
    log, timeline, excerpts = material.game.any_log, material.timeline, material.excerpts
    if kind == Video.Kind.WHOLE:
        return whole_cut(log, timeline, excerpts, material.story.language)
    if not excerpts:
        raise WolfcastError(f"match {material.game.id} has no highlights")
    return highlights_cut(log, timeline, excerpts)


def _film(material: Material, cut: Cut, path: Path, work: Work) -> None:
    story, audio = material.story, None
    if material.recording:
        audio = path.with_suffix(".mp3")
        try:
            copy_out(material.recording.audio, audio)
        except FileNotFoundError as error:
            raise WolfcastError(
                f"the match's audio file is gone: `wolfcast produce {material.game.id}` makes it"
            ) from error
    stage = Stage(material.game.any_log, story, material.words, material.cover)

    def stills() -> Iterator[Image.Image]:
        for done, shot in enumerate(cut.shots):
            work.progress(done, len(cut.shots))
            yield stage.still(shot)

    disclosure = NARRATOR.say("disclosure", story.language)
    tags = {"title": story.title.text, "artist": "Wolfcast", "comment": disclosure}
    write_mp4(cut, stills(), audio, tags, path)
