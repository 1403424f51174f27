"""Spoken lines, kept in storage so that each is spoken once."""

import hashlib
import time
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

import soundfile
from django.core.files.storage import default_storage

from games.core.errors import WolfcastError
from media.audio.ffmpeg import RATE
from media.audio.levelling import finished_clip
from media.audio.samples import from_pcm, to_pcm
from media.storing import store_as
from media.voices.casting import Voice
from media.voices.engine import Engine, MuteVoice

# Raise it when an engine or the levelling changes how a line sounds.
_VERSION = 3
# About 90 kbit/s, well above the MP3's 64. FLAC would save only a third.
_VORBIS = {"format": "OGG", "subtype": "VORBIS", "compression_level": 0.2}
_WAV_HEADER = 44


@dataclass(frozen=True)
class Clip:
    engine: str
    voice: Voice
    text: str
    # In the key, so that a new reading has only the lines with that word spoken again.
    readings: tuple[tuple[int, str], ...] = ()

    @property
    def key(self) -> str:
        inputs = f"{_VERSION}\n{self.engine}\n{self.voice.name}\n{self.text}"
        inputs += "".join(f"\n{place} {reading}" for place, reading in self.readings)
        return hashlib.sha256(inputs.encode()).hexdigest()

    @property
    def file_name(self) -> str:
        return f"clips/{self.key[:2]}/{self.key}.ogg"


class ClipCache:
    def __init__(self, workbench: Path) -> None:
        self._workbench = workbench

    def prepare(self, clip: Clip) -> bool:
        """Make a stored clip ready to read. False if it has yet to be spoken."""
        self.compress(clip.file_name.replace(".ogg", ".wav"))
        return _is_whole(clip.file_name)

    def read(self, clip: Clip) -> bytes:
        return to_pcm(soundfile.read(BytesIO(_stored(clip.file_name)), dtype="float32")[0])

    def compress(self, wav_name: str) -> None:
        """Take over a clip that release 0.1 stored, if it did. One that is cut short is dropped."""
        if not default_storage.exists(wav_name):
            return
        wav, name = _stored(wav_name), wav_name.replace(".wav", ".ogg")
        pcm, length = wav[_WAV_HEADER:], int.from_bytes(wav[40:_WAV_HEADER], "little")
        if pcm and len(pcm) == length and not _is_whole(name):
            self._write(name, pcm)
        default_storage.delete(wav_name)

    def _write(self, name: str, pcm: bytes) -> None:
        samples, ogg = from_pcm(pcm), BytesIO()
        with soundfile.SoundFile(ogg, "w", RATE, 1, **_VORBIS) as file:
            file.comment = str(samples.size)
            # The encoder puts what it is given on the stack, which a long clip would overflow.
            for start in range(0, samples.size, RATE):
                file.write(samples[start : start + RATE])
        draft = self._workbench / Path(name).name
        draft.write_bytes(ogg.getvalue())
        store_as(draft, name)
        draft.unlink(missing_ok=True)

    def fill(self, clips: Collection[Clip], engine: Engine, done: Callable[[Clip], None]) -> None:
        """Speak the clips, several at once. If one fails for good, the finished ones stay."""

        def make(clip: Clip) -> Clip:
            self._write(clip.file_name, _spoken(clip, engine))
            return clip

        pool = ThreadPoolExecutor(engine.workers, "voice")
        try:
            for future in as_completed([pool.submit(make, clip) for clip in clips]):
                done(future.result())
        finally:
            pool.shutdown(cancel_futures=True)


def _stored(name: str) -> bytes:
    try:
        with default_storage.open(name) as file:
            return bytes(file.read())
    except FileNotFoundError:
        return b""


def _is_whole(name: str) -> bool:
    """A power cut can leave a file short, and Ogg plays what is left. So it carries its length."""
    try:
        with soundfile.SoundFile(BytesIO(_stored(name))) as file:
            return bool(file.comment == str(file.frames))
    except soundfile.LibsndfileError:
        return False


def _spoken(clip: Clip, engine: Engine) -> bytes:
    waits = iter(engine.retry_waits)
    while True:
        try:
            return finished_clip(engine.speak(clip.text, clip.voice))
        except Exception as error:  # Each engine's libraries fail in ways of their own.
            if (wait := next(waits, None)) is None:
                if engine.is_mute(clip.text, clip.voice, error):
                    raise MuteVoice(clip.voice) from error
                raise WolfcastError(
                    f"{clip.engine} could not say {clip.text!r} in {len(engine.retry_waits) + 1} "
                    f"tries: {error}. The lines spoken so far are kept for the next try."
                ) from error
            time.sleep(wait)
