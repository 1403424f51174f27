"""espeak: robotic English that needs no download."""

import ctypes
import os
from collections.abc import Collection
from pathlib import Path
from typing import Any

import numpy as np

from games.core.errors import WolfcastError
from games.core.languages import Language
from media.audio.samples import Samples, resampled
from media.voices.casting import Voice
from media.voices.engine import Engine, VoiceUnavailable, espeak_in_use, missing_library
from media.voices.files import VoiceFiles

# From espeak's speak_lib.h.
_SYNCHRONOUS, _DONT_EXIT, _UTF8, _RATE = 2, 0x8000, 1, 1
_Listener = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_int, ctypes.c_void_p)
_WORDS_A_MINUTE = 160


class Espeak(Engine):
    cost = 0.01

    def __init__(self, language: Language, voices: Collection[Voice], files: VoiceFiles) -> None:
        try:
            from piper import espeakbridge

            # The copy that Piper reads phonemes with.
            self._library = ctypes.CDLL(espeakbridge.__file__)
            data = os.fsencode(Path(espeakbridge.__file__).with_name("espeak-ng-data"))
        except (OSError, ImportError) as error:
            raise VoiceUnavailable(missing_library("espeak-ng")) from error
        with espeak_in_use:
            self._rate = self._library.espeak_Initialize(_SYNCHRONOUS, 0, data, _DONT_EXIT)
        if self._rate <= 0:
            raise VoiceUnavailable(missing_library("espeak-ng"))

    def speak(self, text: str, voice: Voice) -> Samples:
        heard = bytearray()

        def listen(samples: int | None, count: int, events: Any) -> int:
            if samples:
                heard.extend(ctypes.string_at(samples, 2 * count))
            return 0

        listener, words, library = _Listener(listen), text.encode(), self._library
        with espeak_in_use:
            library.espeak_SetSynthCallback(listener)
            if library.espeak_SetVoiceByName(voice.speakers[0].encode()):
                raise WolfcastError(f"espeak has no voice {voice.speakers[0]}")
            library.espeak_SetParameter(_RATE, round(_WORDS_A_MINUTE / voice.pitch), 0)
            size = ctypes.c_size_t(len(words) + 1)
            library.espeak_Synth(words, size, 0, 0, 0, _UTF8, None, None)
        return resampled(np.frombuffer(heard, np.int16) / 32768, self._rate * voice.pitch)
