"""What Piper and Kokoro share: an ONNX model, and espeak's English phonemes."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import onnxruntime
from piper.phonemize_espeak import EspeakPhonemizer

from media.voices.engine import VoiceUnavailable, espeak_in_use

_phonemizer = cache(EspeakPhonemizer)


def english_phonemes(text: str, accent: str = "en-us") -> str:
    with espeak_in_use:
        return " ".join(map("".join, _phonemizer().phonemize(accent, text)))


@contextmanager
def reading(path: Path) -> Iterator[Path]:
    try:
        yield path
    except Exception as error:  # onnxruntime's errors have no base class of their own.
        raise VoiceUnavailable(
            f"{path} cannot be read or is damaged; delete it, and it is downloaded again"
        ) from error


def load_model(model: Path | bytes) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
