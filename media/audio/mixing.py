"""Lay lines, pauses and sounds end to end, and time them by counting samples."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from media.audio.ffmpeg import BYTES_A_SECOND, RATE, encode_mp3
from media.audio.sounds import sound_pcm
from media.script import TAIL_SECONDS, Utterance, reading_seconds
from media.timeline import Cue, Timeline


def mix(lines: Iterable[tuple[Utterance, bytes | None]], path: Path) -> Timeline:
    """Write the MP3. A line without audio gets its reading time in silence."""
    cues: list[Cue] = []

    def pieces() -> Iterator[bytes]:
        written = 0
        for line, spoken in lines:
            lead = _silence(line.pause) + (sound_pcm(line.sound) if line.sound else b"")
            piece = lead + (spoken or _silence(reading_seconds(line.text)))
            start, end = _seconds(written + len(lead)), _seconds(written + len(piece))
            cues.append(line.timed(start, end))
            written += len(piece)
            yield piece
        yield _silence(TAIL_SECONDS)

    encode_mp3(pieces(), path)
    return Timeline(cues=tuple(cues), duration=round(cues[-1].end + TAIL_SECONDS, 3))


def _silence(seconds: float) -> bytes:
    return bytes(2 * round(seconds * RATE))


def _seconds(size: int) -> float:
    return round(size / BYTES_A_SECOND, 3)
