"""Kokoro: the better offline voices, and the only ones for Mandarin."""

import json
from collections.abc import Callable, Collection

import numpy as np

from games.core.languages import Language
from media.audio.samples import Samples, resampled
from media.voices.casting import Voice
from media.voices.engine import Engine
from media.voices.files import KOKORO_MODEL, KOKORO_SYMBOLS, VoiceFiles, files_of
from media.voices.kokoro_model import KokoroModel
from media.voices.onnx import english_phonemes, reading
from media.word_files import SPEECH

_RATE = 24_000
_STYLES = (510, 1, 256)  # A speaker's file holds a style for each length of line.


class Kokoro(Engine):
    cost = 0.6

    def __init__(self, language: Language, voices: Collection[Voice], files: VoiceFiles) -> None:
        settings = SPEECH.table(language)["kokoro"]
        self._pace = settings["pace"]
        self._phonemes: Callable[[str], str] = english_phonemes
        if settings["phonemes"] == "misaki":
            from media.voices.mandarin import mandarin_phonemes

            self._phonemes = mandarin_phonemes
        paths = files.fetch(files_of("kokoro", voices))
        with reading(paths[KOKORO_SYMBOLS]) as path:
            self._symbols: dict[str, int] = json.loads(path.read_bytes())["model"]["vocab"]
        self._styles = {}
        for speaker in {speaker for voice in voices for speaker in voice.speakers}:
            with reading(paths[f"{speaker}.bin"]) as path:
                styles = np.fromfile(path, np.float32, count=np.prod(_STYLES))
                self._styles[speaker] = styles.reshape(_STYLES)
        with reading(paths[KOKORO_MODEL]) as path:
            self._model = KokoroModel(path)

    def speak(self, text: str, voice: Voice) -> Samples:
        ids = [self._symbols[symbol] for symbol in self._phonemes(text) if symbol in self._symbols]
        # Only a caption full of long numbers is more than the model takes at once.
        most = _STYLES[0] - 1
        parts = [self._run(ids[start : start + most], voice) for start in range(0, len(ids), most)]
        return resampled(np.concatenate(parts), _RATE * voice.pitch)

    def _run(self, ids: list[int], voice: Voice) -> Samples:
        inputs = {
            "input_ids": np.array([[0, *ids, 0]], np.int64),
            "style": np.mean([self._styles[name][len(ids)] for name in voice.speakers], axis=0),
            "speed": np.array([self._pace / voice.pitch], np.float32),
        }
        return self._model(inputs)
