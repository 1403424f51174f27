"""Trim a clip, and bring it to the loudness of a podcast without clipping."""

import warnings
from functools import lru_cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from games.core.errors import WolfcastError
from media.audio.ffmpeg import RATE
from media.audio.samples import Samples, fft_size, from_pcm, resampled, to_pcm

with warnings.catch_warnings():
    warnings.simplefilter("ignore")  # It looks for a system ffmpeg, which nothing here needs.
    from pydub import AudioSegment
    from pydub.silence import detect_leading_silence

# The pauses and the encoder each take a little off, which leaves the whole at about -16.
CLIP_LUFS = -15.0
_CEILING = 10 ** (-3 / 20)  # The encoder overshoots a little.
_MOST_PASSES, _CLOSE_ENOUGH = 5, 0.2
_SILENCE_DBFS = -45
_MARGIN_MS = 30
_LIMITER_BLOCK = RATE // 400
_OVERSAMPLING = 4
# The K-weighting of ITU-R BS.1770: two filters, each as numerator and denominator at 48 kHz.
_K_WEIGHTING = (
    ((1.53512486, -2.69169619, 1.19839281), (1, -1.69065929, 0.73248077)),
    ((1, -2, 1), (1, -1.99004745, 0.99007225)),
)


def finished_clip(samples: Samples) -> bytes:
    if not samples.size or not np.isfinite(samples).all() or np.abs(samples).max() < 1e-3:
        raise WolfcastError("the engine gave no sound")
    clip = _trimmed(_segment(samples / np.abs(samples).max()))
    heard = from_pcm(clip.raw_data)
    gain, peaks = CLIP_LUFS - loudness(heard), _true_peaks(heard)
    # Limiting takes loudness away, the more the peakier the voice, so the gain is searched for.
    for _ in range(_MOST_PASSES):
        levelled = _segment(_limited(heard, peaks, _CEILING / 10 ** (gain / 20))).apply_gain(gain)
        short = CLIP_LUFS - loudness(from_pcm(levelled.raw_data))
        if short < _CLOSE_ENOUGH:
            break
        gain += 1.5 * short
    return bytes(levelled.raw_data)


def loudness(samples: Samples) -> float:
    """Integrated loudness in LUFS."""
    size = fft_size(samples.size)
    spectrum = np.fft.rfft(samples, size) * _k_weights(size)
    energy = np.cumsum(np.fft.irfft(spectrum, size)[: samples.size] ** 2, dtype=float)
    window = min(RATE * 4 // 10, samples.size - 1)
    blocks = (energy[window:] - energy[:-window])[:: RATE // 10] / window
    return float(10 * np.log10(blocks[blocks >= blocks.mean() / 10].mean()) - 0.691)


@lru_cache(64)
def _k_weights(size: int) -> Samples:
    hertz = np.geomspace(1, RATE / 2, 200)
    z = np.exp(2j * np.pi * hertz / 48_000)
    gains = np.prod([abs(np.polyval(b, z) / np.polyval(a, z)) for b, a in _K_WEIGHTING], axis=0)
    return np.asarray(np.interp(np.fft.rfftfreq(size, 1 / RATE), hertz, gains), np.float32)


def _segment(samples: Samples) -> AudioSegment:
    return AudioSegment(to_pcm(samples), sample_width=2, frame_rate=RATE, channels=1)


def _trimmed(clip: AudioSegment) -> AudioSegment:
    start = detect_leading_silence(clip, _SILENCE_DBFS)
    end = len(clip) - detect_leading_silence(clip.reverse(), _SILENCE_DBFS)
    return clip[max(0, start - _MARGIN_MS) : end + _MARGIN_MS].fade_in(5).fade_out(10)


def _true_peaks(samples: Samples) -> Samples:
    """Each block's peak. In a hiss the wave rises up to 3 dB higher between two samples."""
    fine = np.abs(resampled(samples, RATE / _OVERSAMPLING))
    return np.maximum.reduceat(fine, np.arange(0, fine.size, _OVERSAMPLING * _LIMITER_BLOCK))


def _limited(samples: Samples, peaks: Samples, ceiling: float) -> Samples:
    """Turn the volume down smoothly around each peak that is over the ceiling."""
    starts = np.arange(0, samples.size, _LIMITER_BLOCK)
    allowed = ceiling / np.maximum(peaks, ceiling)
    held = sliding_window_view(np.pad(allowed, 5, "edge"), 7).min(axis=1)
    smooth = sliding_window_view(held, 5).mean(axis=1)
    gain = np.interp(np.arange(samples.size), starts + _LIMITER_BLOCK / 2, smooth)
    return np.asarray(samples * gain)
