"""Importing this loads no voice engine."""

import hashlib
import json
import subprocess
from collections.abc import Collection, Mapping
from dataclasses import replace
from importlib.util import find_spec

from django.conf import settings

from games.core.errors import WolfcastError
from games.core.languages import LANGUAGES, Language
from games.models import Game
from media.audio.ffmpeg import ffmpeg_path
from media.covers.design import SQUARE, Design
from media.models import Cover
from media.timeline import Timeline
from media.voices.casting import VOICES
from media.voices.engine import engines_for, missing_library
from media.voices.files import VoiceFiles, files_of
from media.word_files import DEBATE, LABELS, SPEECH
from summaries.story import Story

_LIBRARIES = {"piper": "piper", "edge": "edge_tts", "espeak": "piper"}


def covers_of(titles: Mapping[str, str]) -> dict[str, Cover]:
    """Covers by game id, in one query. Each bears the title given, so a draft's is never shown."""
    covers = Cover.objects.filter(game_id__in=titles).order_by("created_at")
    return {cover.game_id: cover for cover in covers if cover.title == titles[cover.game_id]}


def podcast_artwork(title: str, language: Language, *, debates: bool = False) -> bytes:
    """A square JPEG in the manner of the covers."""
    from media.covers.drawing import drawn, jpeg_of

    design = Design(LABELS.say("brand", language), title, (), title)
    if debates:
        design = replace(design, brand=DEBATE.say("brand", language), motif="scales")
    return jpeg_of(drawn(design, SQUARE, settings.WOLFCAST_FONT))


def edition_of(story: Story, timeline: Timeline, cover_id: int | None = None) -> str:
    """A hash of all that a video shows and says, beyond its game. The cover is an uploaded one."""
    shown = story.model_dump_json(include={"title", "highlights", "mvp"}) + str(cover_id or "")
    return hashlib.sha256((shown + timeline.model_dump_json()).encode()).hexdigest()


def cut_edition_of(
    game: Game,
    story: Story,
    hidden: Collection[int],
    voices: Mapping[int, str],
    cover_id: int | None,
) -> str:
    """A hash of all that a revision puts into an episode or a short, without cutting one."""
    shown = [story.model_dump(mode="json"), sorted(hidden), sorted(voices.items()), cover_id]
    if game.original_id:
        shown.append(len(game.translation.words))  # They are only ever added to.
    return hashlib.sha256(json.dumps(shown).encode()).hexdigest()


def voice_names(language: Language) -> list[str]:
    """What an editor can recast with: the narrator's voice, then each seat's in order."""
    engines = engines_for(settings.WOLFCAST_VOICE_ENGINE, language)
    return [voice.name for voice in VOICES[engines[0]][language]] if engines else []


def health() -> list[tuple[str, bool, str]]:
    """The encoder and each language's voices, as (name, ok, detail). Nothing is downloaded."""
    return [
        ("Audio encoder", *_encoder_health()),
        *((f"{SPEECH.say('name', each)} voices", *_voice_health(each)) for each in LANGUAGES),
    ]


def _encoder_health() -> tuple[bool, str]:
    try:
        path = ffmpeg_path()
        encoders = subprocess.run([path, "-encoders"], capture_output=True, timeout=20).stdout
    except (WolfcastError, OSError, subprocess.TimeoutExpired) as error:
        return False, str(error)
    if b"libmp3lame" not in encoders:
        return False, f"{path} cannot write MP3: name another ffmpeg in IMAGEIO_FFMPEG_EXE"
    return True, path


def _voice_health(language: Language) -> tuple[bool, str]:
    choice = settings.WOLFCAST_VOICE_ENGINE
    try:
        engines = engines_for(choice, language)
    except WolfcastError as error:
        return False, str(error)
    if not engines:
        return choice == "none", f"none with WOLFCAST_VOICE_ENGINE={choice}: replays are silent"
    engine = engines[0]
    library = _LIBRARIES.get(engine) or SPEECH.say("kokoro.phonemes", language)
    if not find_spec(library):
        return False, missing_library(library)
    if engine == "edge":
        return True, "edge: online, not contacted by this check; text is sent to Microsoft"
    files = VoiceFiles(settings.WOLFCAST_VOICES_DIR)
    if files.folder and not files.folder.is_dir():
        return False, f"WOLFCAST_VOICES_DIR names {files.folder}, which is not a folder"
    missing = [file for file in files_of(engine, VOICES[engine][language]) if not files.find(file)]
    if missing:
        return True, f"{engine}: downloaded from {missing[0].repository} at first use"
    return True, f"{engine}: ready"


def has_voices(game: Game, story: Story) -> bool:
    """Whether the settings let it be spoken at all."""
    is_one_language = game.language.partition("-")[0] == story.language
    try:
        return is_one_language and bool(voice_names(story.language))
    except WolfcastError:
        return True  # A mistyped setting is for the job to report, and must break no page.
