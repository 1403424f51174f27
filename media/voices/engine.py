"""What a speech engine must do, and which engines a setting stands for."""

import os
import threading
from abc import ABC, abstractmethod
from collections.abc import Collection
from importlib import import_module
from typing import TYPE_CHECKING, ClassVar

from games.core.errors import WolfcastError
from games.core.languages import Language
from media.voices.casting import VOICES, Voice

if TYPE_CHECKING:
    from media.audio.samples import Samples
    from media.voices.files import VoiceFiles

# Each value of WOLFCAST_VOICE_ENGINE: the engines to try, the best first.
_CHOICES = {
    "offline": ("piper", "kokoro", "espeak"),
    "kokoro": ("kokoro", "piper", "espeak"),
    "edge": ("edge", "piper", "kokoro", "espeak"),
    "espeak": ("espeak",),
    "none": (),
}
# The library has one voice and one listener for the whole process.
espeak_in_use = threading.Lock()


class VoiceUnavailable(WolfcastError):
    """An engine cannot start. The message names the cause and the cure."""


class MuteVoice(WolfcastError):
    """One voice says nothing, while the engine's others speak."""

    def __init__(self, voice: Voice) -> None:
        super().__init__(f"the voice {'/'.join(voice.speakers)} is mute")
        self.voice = voice


class Engine(ABC):
    # Seconds that one worker takes for a second of speech, for the estimate.
    cost: ClassVar[float]
    # Seconds to wait before each new try at a line that failed.
    retry_waits: ClassVar[tuple[float, ...]] = (0, 0)

    @abstractmethod
    def __init__(self, language: Language, voices: Collection[Voice], files: "VoiceFiles") -> None:
        """Get ready to speak in these voices, or raise VoiceUnavailable."""

    @abstractmethod
    def speak(self, text: str, voice: Voice) -> "Samples":
        """One speakable line, at `samples.RATE`. Called from `workers` threads at once."""

    def is_mute(self, text: str, voice: Voice, error: Exception) -> bool:
        """Whether the voice is to blame for a line that has failed for good with this error."""
        return False

    @property
    def workers(self) -> int:
        # A line on each core is faster than all cores on one line.
        affinity = getattr(os, "sched_getaffinity", None)
        return min(8, len(affinity(0)) if affinity else os.cpu_count() or 1)


def engines_for(choice: str, language: Language) -> list[str]:
    if choice not in _CHOICES:
        raise WolfcastError(
            f"WOLFCAST_VOICE_ENGINE is {choice!r}, and must be one of: {', '.join(_CHOICES)}",
            "server_setting",
        )
    names = [name for name in _CHOICES[choice] if language in VOICES[name]]
    if "piper" in names and choice != "kokoro":
        names.remove("kokoro")  # It comes from the same hub, so it would fail as Piper did.
    return names


def start_engine(
    name: str, language: Language, voices: Collection[Voice], files: "VoiceFiles"
) -> Engine:
    try:
        engine: type[Engine] = getattr(import_module(f"media.voices.{name}"), name.title())
        return engine(language, voices, files)
    except ImportError as error:
        raise VoiceUnavailable(missing_library(error.name or str(error))) from error


def missing_library(module: str) -> str:
    if module.startswith("misaki"):
        return (
            "Kokoro reads Mandarin with misaki, which needs Python 3.11 or 3.12; install "
            "Wolfcast under one of those, or set WOLFCAST_VOICE_ENGINE=edge"
        )
    return f"the library {module} cannot be loaded; install Wolfcast again"
