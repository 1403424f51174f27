"""The ffmpeg that comes with imageio-ffmpeg. All audio passes through it as 16-bit mono PCM."""

import errno
import os
import subprocess
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile

import imageio_ffmpeg

from games.core.errors import WolfcastError

RATE = 24_000
BYTES_A_SECOND = 2 * RATE
PCM = ("-f", "s16le", "-ar", str(RATE), "-ac", "1")
# Constant bitrate: in a variable one, browsers seek to several seconds from the mark.
MP3 = ("-c:a", "libmp3lame", "-b:a", "64k", "-compression_level", "7", "-f", "mp3")


def ffmpeg_path() -> str:
    try:
        return str(imageio_ffmpeg.get_ffmpeg_exe())
    except RuntimeError as error:
        raise WolfcastError(
            "no ffmpeg was found: install one, or set IMAGEIO_FFMPEG_EXE", "server_setting"
        ) from error


def run_ffmpeg(arguments: Sequence[str], feed: Iterable[bytes | memoryview], making: str) -> None:
    """`feed` is streamed to its input."""
    command = [ffmpeg_path(), "-v", "error", "-y", *arguments]
    with TemporaryFile() as errors:
        encoder = subprocess.Popen(command, stdin=subprocess.PIPE, stderr=errors)
        assert encoder.stdin
        try:
            with suppress(BrokenPipeError), encoder.stdin:  # Its exit status tells why.
                encoder.stdin.writelines(feed)
        finally:
            encoder.wait()
        errors.seek(0)
        # Some builds report a full disk and still exit with 0.
        if (complaint := errors.read()) or encoder.returncode:
            full = os.strerror(errno.ENOSPC).encode() in complaint
            raise WolfcastError(
                f"ffmpeg could not write {making}: {_first_line(complaint)}", "ffmpeg"
            ) from (OSError(errno.ENOSPC, os.strerror(errno.ENOSPC)) if full else None)


def encode_mp3(pcm: Iterable[bytes], path: Path) -> None:
    run_ffmpeg([*PCM, "-i", "-", *MP3, f"file:{path}"], pcm, "the audio")


def decode_mp3(mp3: bytes) -> bytes:
    command = [ffmpeg_path(), "-v", "error", "-f", "mp3", "-i", "-", *PCM, "-"]
    result = subprocess.run(command, input=mp3, capture_output=True)
    if result.returncode:
        raise WolfcastError(f"ffmpeg could not read the audio: {_first_line(result.stderr)}")
    return result.stdout


def _first_line(output: bytes) -> str:
    return output.decode(errors="replace").strip().partition("\n")[0] or "it was stopped"
