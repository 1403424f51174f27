"""Audio as an array of numbers from -1 to 1, at one rate."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from media.audio.ffmpeg import RATE

Samples = NDArray[np.floating[Any]]


def from_pcm(pcm: bytes) -> Samples:
    return np.frombuffer(pcm, "<i2") / np.float32(32768)


def to_pcm(samples: Samples) -> bytes:
    return np.rint(np.clip(samples, -1, 1) * 32767).astype("<i2").tobytes()


def resampled(samples: Samples, rate: float) -> Samples:
    """Convert from `rate` to RATE. Not by pydub, whose interpolation aliases."""
    if rate == RATE or not samples.size:
        return samples
    padded = fft_size(samples.size)
    result = np.fft.irfft(np.fft.rfft(samples, padded), round(padded * RATE / rate))
    return result[: round(samples.size * RATE / rate)] * (RATE / rate)


def fft_size(count: int) -> int:
    """A size that transforms quickly, with room for a filter to ring out."""
    return (count // 4096 + 2) * 4096
