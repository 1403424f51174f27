"""Spoken lines, kept in storage so that each is spoken once."""

import hashlib
import time
import wave
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path

from django.core.files.storage import default_storage

from games.core.errors import WolfcastError
from media.audio.ffmpeg import RATE
from media.audio.levelling import finished_clip
from media.storing import store_as
from media.voices.casting import Voice
from media.voices.engine import Engine, MuteVoice

# Raise it when an engine or the levelling changes how a line sounds.
_VERSION = 3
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
        return f"clips/{self.key[:2]}/{self.key}.wav"


class ClipCache:
    def __init__(self, workbench: Path) -> None:
        self._workbench = workbench

    def __contains__(self, clip: Clip) -> bool:
        """Whether the clip is there, and whole: a power cut can leave a file short."""
        try:
            with default_storage.open(clip.file_name) as stored, wave.open(stored, "rb") as file:
                return bool(stored.size == _WAV_HEADER + 2 * file.getnframes())
        except (FileNotFoundError, EOFError, wave.Error):
            return False

    def read(self, clip: Clip) -> bytes:
        with default_storage.open(clip.file_name) as stored:
            return bytes(stored.read()[_WAV_HEADER:])

    def write(self, clip: Clip, pcm: bytes) -> None:
        draft = self._workbench / f"{clip.key}.wav"
        with draft.open("wb") as target, wave.open(target, "wb") as file:
            file.setparams((1, 2, RATE, len(pcm) // 2, "NONE", ""))
            file.writeframes(pcm)
        store_as(draft, clip.file_name)
        draft.unlink(missing_ok=True)

    def fill(self, clips: Collection[Clip], engine: Engine, done: Callable[[Clip], None]) -> None:
        """Speak the clips, several at once. If one fails for good, the finished ones stay."""

        def make(clip: Clip) -> Clip:
            self.write(clip, _spoken(clip, engine))
            return clip

        pool = ThreadPoolExecutor(engine.workers, "voice")
        try:
            for future in as_completed([pool.submit(make, clip) for clip in clips]):
                done(future.result())
        finally:
            pool.shutdown(cancel_futures=True)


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
