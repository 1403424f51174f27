"""Make a game's audio and covers. Importing this loads no voice engine."""

from collections.abc import Collection, Mapping
from itertools import takewhile
from typing import TYPE_CHECKING

from django.conf import settings
from django.core.files.storage import default_storage

from games.models import Game
from games.translating import untranslated
from games.work import Work
from media.chapters import chapters_of
from media.covers.design import THUMBNAIL, design_of
from media.cuts import Cut
from media.models import Cover, Recording
from media.script import script_of
from media.storing import store, workbench
from media.voices.casting import VOICES, Voice, cast, without
from media.voices.engine import MuteVoice, VoiceUnavailable, engines_for
from media.voices.files import VoiceFiles
from summaries.story import Story

if TYPE_CHECKING:
    from media.studio import Guests, Session


def record(
    game: Game,
    story: Story,
    work: Work,
    *,
    recast: Mapping[int, str] | None = None,
    hidden: Collection[int] = (),
    cover: Cover | None = None,
    cut: Cut | None = None,
) -> Recording | None:
    """The game's audio in the best voices to be had, or None and a note on why there is none.

    `recast` gives seats (0 is the narrator) voices from `queries.voice_names`. The words of
    the `hidden` events give way to a notice. An uploaded `cover` takes the drawn one's place.
    With a `cut`, that is recorded instead of the full replay.
    """
    engines = _engines(game, story, work)
    if not engines:
        return None
    recast = recast or {}
    offered = {voice.name for voice in VOICES[engines[0]][story.language]}
    if unknown := sorted(set(recast.values()) - offered):
        work.note(f"{engines[0]} has no voice {', '.join(unknown)}, so the usual one speaks.")
    cut = cut or Cut((), script_of(game.any_log, story, hidden))
    for engine, fallback in zip(engines, [*engines[1:], None], strict=True):
        voices = cast(VOICES[engine][story.language], len(game.any_log.players), recast)
        try:
            return _past_mute_voices(game, story, cover, cut, engine, voices, work)
        except VoiceUnavailable as error:
            outcome = f"Falling back on {fallback}." if fallback else "The replay is silent."
            work.note(f"The {engine} voices cannot speak: {error}. {outcome}")
    return None


def draw_covers(game: Game, story: Story, work: Work) -> Cover:
    """The match's two covers, drawn unless they exist for this title."""
    design = design_of(game.any_log, story)
    inputs = design.fingerprint(settings.WOLFCAST_FONT)
    cover = game.covers.filter(inputs=inputs).first()
    if cover and all(default_storage.exists(file.name) for file in (cover.wide, cover.square)):
        return cover
    from media.covers.pictures import cover_picture, store_shapes

    stored = store_shapes(game.id, inputs, lambda size: cover_picture(design, size))
    with work.saving():
        defaults = {"title": story.title.text, **stored}
        return Cover.objects.update_or_create(game=game, inputs=inputs, defaults=defaults)[0]


def _engines(game: Game, story: Story, work: Work) -> list[str]:
    choice = settings.WOLFCAST_VOICE_ENGINE
    engines = engines_for(choice, story.language)
    if game.language.partition("-")[0] != story.language:
        work.note(
            f"The replay is silent: the game is in {game.language!r}, and the voices speak only "
            "English and Mandarin."
        )
        return []
    if not engines:
        work.note(
            f"The replay is silent: WOLFCAST_VOICE_ENGINE={choice} has no voice for "
            f"{story.language!r}. Set it to offline or edge."
        )
    return engines


def _guests(game: Game, story: Story, engine: str) -> "Guests":
    """What an edition has not translated is heard as in the original, whose clips it shares."""
    from media.studio import Troupe

    choice, spoken = settings.WOLFCAST_VOICE_ENGINE, game.as_played.language.partition("-")[0]
    failed = list(takewhile(lambda name: name != engine, engines_for(choice, story.language)))
    troupe = None
    if theirs := next((name for name in engines_for(choice, spoken) if name not in failed), None):
        troupe = Troupe(spoken, theirs, cast(VOICES[theirs][spoken], len(game.any_log.players), {}))
    return {(each.seq, each.kind == "thought"): troupe for each in untranslated(game.any_log)}


def _past_mute_voices(
    game: Game,
    story: Story,
    cover: Cover | None,
    cut: Cut,
    engine: str,
    usual: dict[int, Voice],
    work: Work,
) -> Recording:
    """Record, replacing each voice that turns out mute. Finished clips are kept."""
    from media.studio import Session

    voices, mute, guests = usual, [], _guests(game, story, engine)
    while True:
        session = Session(cut, story.language, engine, voices, guests)
        try:
            return _recording(game, story, cover, session, work)
        except MuteVoice as error:
            if error.voice not in voices.values():
                raise VoiceUnavailable(str(error)) from error
            mute.append(error.voice)
            others = without(mute, usual, VOICES[engine][story.language])
            if others is None:
                raise VoiceUnavailable(f"{error}, and too few others are left") from error
            changes = ", ".join(
                f"{f'seat {seat}' if seat else 'the narrator'} to {others[seat].name}"
                for seat in voices
                if others[seat] != voices[seat]
            )
            work.note(f"Recasting {changes}: {error}.")
            voices = others


def _recording(
    game: Game, story: Story, cover: Cover | None, session: "Session", work: Work
) -> Recording:
    from media.audio.clips import ClipCache
    from media.audio.tags import write_tags
    from media.covers.drawing import jpeg_of
    from media.covers.pictures import cover_picture

    design = design_of(game.any_log, story)
    inputs = session.fingerprint(design.fingerprint(settings.WOLFCAST_FONT), cover and cover.inputs)
    recording = game.recordings.filter(inputs=inputs).first()
    if recording and default_storage.exists(recording.audio.name):
        return recording

    thumbnail = jpeg_of(cover_picture(design, THUMBNAIL, cover))
    with workbench("the audio") as folder:
        path = folder / "audio.mp3"
        files = VoiceFiles(settings.WOLFCAST_VOICES_DIR, work.note)
        timeline = session.record(path, ClipCache(folder), files, work)
        chapters = chapters_of(game.any_log, timeline, story.language)
        write_tags(path, story.title.text, story.language, chapters, thumbnail)
        fields = {
            "size": path.stat().st_size,
            "duration": timeline.duration,
            "engine": session.engine,
            "timeline_data": timeline.model_dump(mode="json"),
            "audio": store(path, f"audio/{game.id}/{inputs[:24]}"),
        }
    with work.saving():
        return Recording.objects.update_or_create(game=game, inputs=inputs, defaults=fields)[0]
