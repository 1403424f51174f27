"""Stills and sound into an MP4: H.264 at a constant frame rate, AAC, and chapters.

An encoder spends as long on a frame that repeats the last as on a small change, and nearly all
frames here are repeats. So x264 encodes each still once, as a key frame, and one run of frames
that say "nothing changed". Those bytes hold any picture, so they are copied after every still.
"""

import math
import mmap
import re
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise, takewhile
from pathlib import Path
from threading import Event
from typing import BinaryIO

from PIL import Image

from games.core.errors import WolfcastError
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
    "-c:v libx264 -threads 1 -preset superfast -qp 25 -forced-idr 1 "
    f"-force_key_frames expr:eq(n,0)+gte(n,{_LONGEST_HOLD}) "
    "-x264-params aud=1:cabac=0:bframes=0:ref=1:weightp=0:scenecut=0:keyint=infinite -f h264"
)
# The source holds nothing above half its rate, and the tools for music only cost time on speech.
_AAC = f"-c:a aac -aac_coder fast -aac_pns 0 -aac_tns 0 -q:a 1 -ar 48000 -cutoff {RATE // 2}"
_MP4 = "-map 0 -map 1 -map_metadata 2 -c copy -movflags +faststart -f mp4"


def write_mp4(
    cut: Cut, stills: Iterable[Image.Image], audio: Path | None, tags: dict[str, str], path: Path
) -> None:
    """`stills` has one picture for each shot. The sound is encoded while they are drawn."""
    picture, sound, metadata = (path.with_suffix(suffix) for suffix in (".h264", ".m4a", ".txt"))
    starts = [*(shot.start for shot in cut.shots), cut.duration]
    frames = [b - a for a, b in pairwise(round(start * FRAME_RATE) for start in starts)]
    given_up = Event()
    with ThreadPoolExecutor(1) as beside:
        encoding = beside.submit(_write_sound, cut, audio, sound, given_up)
        try:
            _write_picture(stills, [_holds(count) for count in frames], picture)
            encoding.result()
        finally:
            given_up.set()
    metadata.write_text(_metadata(cut, tags), "utf-8")
    inputs = [
        *("-r", str(FRAME_RATE), "-i", f"file:{picture}"),
        *("-i", f"file:{sound}"),
        *("-f", "ffmetadata", "-i", f"file:{metadata}"),
    ]
    run_ffmpeg([*inputs, *_MP4.split(), f"file:{path}"], [], "the video")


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


def _write_sound(cut: Cut, audio: Path | None, path: Path, given_up: Event) -> None:
    pcm = path.with_suffix(".pcm")
    pcm.touch()
    if audio:
        run_ffmpeg(["-i", f"file:{audio}", *PCM, f"file:{pcm}"], [], "the video's sound")
    with pcm.open("rb") as source:
        pieces = takewhile(lambda _: not given_up.is_set(), _sound(cut, source))
        run_ffmpeg([*PCM, "-i", "-", *_AAC.split(), f"file:{path}"], pieces, "the video's sound")


def _sound(cut: Cut, source: BinaryIO) -> Iterator[bytes]:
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
