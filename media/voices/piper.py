"""Piper: quick English voices, made many by shifting the pitch of two speakers."""

import json
from collections.abc import Collection
from pathlib import Path

import numpy as np
from piper.config import PiperConfig, SynthesisConfig
from piper.voice import PiperVoice

from games.core.languages import Language
from media.audio.samples import Samples, resampled
from media.voices.casting import Voice
from media.voices.engine import Engine
from media.voices.files import VoiceFiles, files_of, piper_model
from media.voices.onnx import english_phonemes, load_model, reading


class Piper(Engine):
    cost = 0.14

    def __init__(self, language: Language, voices: Collection[Voice], files: VoiceFiles) -> None:
        paths = files.fetch(files_of("piper", voices))
        speakers = {voice.speakers[0] for voice in voices}
        self._models = {speaker: _load(paths, piper_model(speaker)) for speaker in speakers}

    def speak(self, text: str, voice: Voice) -> Samples:
        rate = self._models[voice.speakers[0]].config.sample_rate
        return resampled(self.synthesise(text, voice), rate * voice.pitch)

    def synthesise(self, text: str, voice: Voice) -> Samples:
        """The model's own output, at its own rate."""
        model = self._models[voice.speakers[0]]
        # These American speakers were trained on British phonemes, and garble American ones.
        ids = model.phonemes_to_ids(list(english_phonemes(text, model.config.espeak_voice)))
        # Spoken slower and played faster by the same factor: only the pitch changes.
        audio = model.phoneme_ids_to_audio(ids, SynthesisConfig(length_scale=voice.pitch))
        return np.asarray(audio)


def _load(paths: dict[str, Path], model: str) -> PiperVoice:
    with reading(paths[f"{model}.json"]) as path:
        config = PiperConfig.from_dict(json.loads(path.read_bytes()))
    with reading(paths[model]) as path:
        return PiperVoice(load_model(path), config)
