"""The short sounds for night, dawn, a vote and the end, synthesised from sine waves."""

from functools import cache

import numpy as np

from media.audio.ffmpeg import RATE
from media.audio.levelling import loudness
from media.audio.samples import to_pcm
from media.hosts.host import Sound

_LUFS = -21  # Under the voices.
# A timbre's overtones, each as a multiple of the pitch and a strength.
_BELL = ((1, 1.0), (2, 0.6), (2.4, 0.35), (3, 0.25), (4.2, 0.12))
_CHIME = ((1, 1.0), (2, 0.25), (4, 0.06))
_GAVEL = ((1, 1.0), (1.6, 0.7), (2.9, 0.5), (5.3, 0.25))
# Seconds in all, seconds for a note to fade, the timbre, and each note's start and pitch.
_SCORES = {
    "night": (1.6, 0.5, _BELL, ((0, 220.0), (0.4, 146.8))),
    "dawn": (1.3, 0.3, _CHIME, ((0, 587.3), (0.14, 740.0), (0.28, 880.0), (0.42, 1174.7))),
    "vote": (0.6, 0.06, _GAVEL, ((0, 240.0), (0.22, 220.0))),
    "finale": (1.8, 0.5, _CHIME, ((0, 293.7), (0.16, 440.0), (0.32, 587.3), (0.48, 740.0))),
}


@cache
def sound_pcm(sound: Sound) -> bytes:
    seconds, fade, timbre, notes = _SCORES[sound]
    clock = np.arange(round(seconds * RATE)) / RATE
    samples = np.zeros_like(clock)
    for start, pitch in notes:
        age = np.maximum(clock - start, 0)
        for multiple, strength in timbre:
            envelope = np.minimum(age / 0.004, 1) * np.exp(-age * multiple**0.5 / fade)
            samples += strength * envelope * np.sin(2 * np.pi * pitch * multiple * age)
    samples *= np.minimum((seconds - clock) / 0.25, 1)
    return to_pcm(samples * 10 ** ((_LUFS - loudness(samples)) / 20))
