"""Stills and sound into an MP4: H.264 at a constant frame rate, AAC, and chapters.

An encoder spends as long on a frame that repeats the last as on a small change, and nearly all
frames here are repeats. So x264 encodes each still once, as a key frame, and one run of frames
that say "nothing changed". Those bytes hold any picture, so they are copied after every still.
"""

import math
import mmap
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import BinaryIO

from PIL import Image

from games.errors import WolfcastError
from media.audio.ffmpeg import BYTES_A_SECOND, PCM, RATE, run_ffmpeg
from media.video.cutting import Cut
from media.video.room import HEIGHT, WIDTH

FRAME_RATE = 25
# A key frame at least this often, so that seeking lands close.
_LONGEST_HOLD = 6 * FRAME_RATE
_FRAME_START = re.compile(b"\x00\x00\x00\x01\x09")
_X264 = (
    "-vf scale=out_color_matrix=bt709:out_range=tv,format=yuv420p,"
    "setparams=color_primaries=bt709:color_trc=bt709:colorspace=bt709 "
    "-c:v libx264 -preset superfast -qp 25 -forced-idr 1 "
    f"-force_key_frames expr:eq(n,0)+gte(n,{_LONGEST_HOLD}) "
    "-x264-params aud=1:cabac=0:bframes=0:ref=1:weightp=0:scenecut=0:keyint=infinite -f h264"
)
_MP4 = "-map 0 -map 1 -map_metadata 2 -c:v copy -c:a aac -aac_coder fast -b:a 64k -ar 48000 -f mp4"


def write_mp4(
    cut: Cut,
    stills: Iterable[Image.Image],
    audio: Path | None,
    tags: dict[str, str],
    path: Path,
    mixed: Callable[[float], None],
) -> None:
    """`stills` has one picture for each shot. `mixed` is told the seconds of sound done."""
    picture, pcm, metadata = (path.with_suffix(suffix) for suffix in (".h264", ".pcm", ".txt"))
    starts = [*(shot.start for shot in cut.shots), cut.duration]
    frames = [b - a for a, b in pairwise(round(start * FRAME_RATE) for start in starts)]
    _write_picture(stills, [_holds(count) for count in frames], picture)
    pcm.touch()
    if audio:
        run_ffmpeg(["-i", f"file:{audio}", *PCM, f"file:{pcm}"], [], "the video's sound")
    metadata.write_text(_metadata(cut, tags), "utf-8")
    inputs = [
        *("-r", str(FRAME_RATE), "-i", f"file:{picture}"),
        *(*PCM, "-i", "-"),
        *("-f", "ffmetadata", "-i", f"file:{metadata}"),
    ]
    with pcm.open("rb") as source:
        output = [*_MP4.split(), "-movflags", "+faststart", f"file:{path}"]
        run_ffmpeg([*inputs, *output], _sound(cut, source, mixed), "the video")


def _holds(frames: int) -> list[int]:
    """A still's frames, in even runs that each start with a key frame."""
    runs = math.ceil(frames / _LONGEST_HOLD)
    return [(frames + run) // runs for run in range(runs)]


def _write_picture(stills: Iterable[Image.Image], holds: Sequence[list[int]], path: Path) -> None:
    def raw_frames() -> Iterator[bytes]:
        yield from [bytes(3 * WIDTH * HEIGHT)] * _LONGEST_HOLD
        for still, runs in zip(stills, holds, strict=True):
            yield from [still.tobytes()] * len(runs)

    keys = path.with_suffix(".keys")
    raw = f"-f rawvideo -pix_fmt rgb24 -s {WIDTH}x{HEIGHT} -r {FRAME_RATE} -i -"
    run_ffmpeg([*raw.split(), *_X264.split(), f"file:{keys}"], raw_frames(), "the video")
    runs = [run for runs in holds for run in runs]
    with keys.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as stream:
        bounds = [*(found.start() for found in _FRAME_START.finditer(stream)), len(stream)]
        if len(bounds) - 1 != _LONGEST_HOLD + len(runs):
            raise WolfcastError("ffmpeg dropped frames: name another one in IMAGEIO_FFMPEG_EXE")
        with path.open("wb") as picture:
            for run, (start, end) in zip(runs, pairwise(bounds[_LONGEST_HOLD:]), strict=True):
                picture.write(stream[start:end] + stream[bounds[1] : bounds[run]])


def _sound(cut: Cut, source: BinaryIO, mixed: Callable[[float], None]) -> Iterator[bytes]:
    """The cut's stretches of the source, and silence wherever there is none."""
    written = 0
    for at, (start, end) in [*cut.sound, (cut.duration, (0, 0))]:
        yield bytes(max(0, _offset(at) - written))
        written = max(written, _offset(at))
        source.seek(_offset(start))
        for position in range(_offset(start), _offset(end), BYTES_A_SECOND):
            size = min(BYTES_A_SECOND, _offset(end) - position)
            yield source.read(size).ljust(size, b"\0")
            written += size
            mixed(written / BYTES_A_SECOND)


def _offset(seconds: float) -> int:
    return 2 * round(seconds * RATE)


def _metadata(cut: Cut, tags: dict[str, str]) -> str:
    def entry(name: str, text: str) -> str:
        # ffmpeg takes a line that ends in a backslash to go on, even if that one is escaped.
        return name + "=" + re.sub(r"[=;#\\]", r"\\\g<0>", " ".join(text.split()).rstrip("\\"))

    lines = [";FFMETADATA1", *(entry(name, text) for name, text in tags.items())]
    for chapter in cut.chapters:
        start, end = round(chapter.start * 1000), round(chapter.end * 1000)
        lines += ["[CHAPTER]", "TIMEBASE=1/1000", f"START={start}", f"END={end}"]
        lines.append(entry("title", chapter.title))
    return "\n".join(lines) + "\n"
