"""Pictures and sound into an MP4: H.264 at a constant frame rate, AAC, and chapters.

x264 encodes each picture once. The frames for which it is held come from `h264`.
"""

import mmap
import re
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from itertools import pairwise, takewhile
from pathlib import Path
from threading import Event
from typing import BinaryIO

import numpy as np
from PIL import Image

from games.core.errors import WolfcastError
from media.audio.ffmpeg import BYTES_A_SECOND, PCM, RATE, run_ffmpeg
from media.video import h264
from media.video.cutting import Reel
from media.video.screen import Box, Screen, Sheet

Size = tuple[int, int]

FRAME_RATE = 25
# A key frame at least this often, so that seeking lands close.
_KEY_EVERY = 6 * FRAME_RATE
# The meter moves every third frame, a step higher at each of these shares of the full scale.
_METER_FRAMES, _LOUDNESS = 3, (0.02, 0.15, 0.35)
_X264 = (
    "-vf setparams=range=tv:color_primaries=bt709:color_trc=bt709:colorspace=bt709 "
    "-c:v libx264 -threads 1 -preset superfast -qp 24 -forced-idr 1 "
    f"-x264-params {h264.SETTINGS}:subme=0:partitions=none -f h264"
)
# The source holds nothing above half its rate, and the tools for music only cost time on speech.
_AAC = f"-c:a aac -aac_coder fast -aac_pns 0 -aac_tns 0 -q:a 1 -ar 48000 -cutoff {RATE // 2}"
_MP4 = "-map 0 -map 1 -map_metadata 2 -c copy -movflags +faststart -f mp4"


def write_mp4(
    reel: Reel,
    starts: Sequence[float],
    sheets: Iterable[Sheet],
    audio: Path | None,
    tags: dict[str, str],
    path: Path,
) -> None:
    """Each sheet is shown from its start. The sound is encoded while they are drawn."""
    picture, sound, metadata = (path.with_suffix(suffix) for suffix in (".h264", ".m4a", ".txt"))
    bounds = [round(start * FRAME_RATE) for start in (*starts, reel.duration)]
    runs, given_up = _runs(bounds), Event()
    encoded = path.with_suffix(".x264")
    with ThreadPoolExecutor(1) as beside:
        encoding = beside.submit(_write_sound, reel, audio, sound, given_up)
        try:
            poses = _encode(sheets, runs, reel.frame.size, encoded)
            loudness = encoding.result()
        finally:
            given_up.set()
    with picture.open("wb") as file:
        held = [run for each in runs for run in each]
        file.writelines(_spliced(encoded, held, poses, loudness, reel.frame.size))
    metadata.write_text(_metadata(reel, tags), "utf-8")
    inputs = [
        *("-r", str(FRAME_RATE), "-i", f"file:{picture}"),
        *("-i", f"file:{sound}"),
        *("-f", "ffmetadata", "-i", f"file:{metadata}"),
    ]
    run_ffmpeg([*inputs, *_MP4.split(), f"file:{path}"], [], "the video")


def _runs(bounds: Sequence[int]) -> list[list[range]]:
    """Each sheet's frames, in runs that are short enough to lie between two key frames."""
    return [
        [range(at, min(end, at + _KEY_EVERY)) for at in range(start, end, _KEY_EVERY)]
        for start, end in pairwise(bounds)
    ]


def _encode(
    sheets: Iterable[Sheet], runs: Sequence[list[range]], size: Size, path: Path
) -> list[Sequence[bytes]]:
    """Have x264 write a frame for each run. Returns, for each, the frames that move its meter."""
    keys, due = [], 0
    for number, run in enumerate(run for each in runs for run in each):
        if run.stop > due:
            keys.append(f"{number / FRAME_RATE:.2f}")
            due = run.start + _KEY_EVERY
    poses: list[Sequence[bytes]] = []

    def frames() -> Iterator[memoryview]:
        screen = Screen(size)
        for sheet, held in zip(sheets, runs, strict=True):
            for _ in held:
                poses.append(_poses(sheet))
                yield screen.show(sheet)

    raw = f"-f rawvideo -pix_fmt yuv420p -s {size[0]}x{size[1]} -r {FRAME_RATE} -i -"
    options = [*raw.split(), *_X264.split(), "-force_key_frames", ",".join(keys)]
    run_ffmpeg([*options, f"file:{path}"], frames(), "the video")
    return poses


def _poses(sheet: Sheet) -> Sequence[bytes]:
    if not (meter := sheet.meter):
        return ()
    behind = sheet.painted(meter.box).tobytes()
    return [_patch(sheet.backdrop.size, meter.box, behind, pose.tobytes()) for pose in meter.poses]


@lru_cache(512)
def _patch(size: Size, box: Box, behind: bytes, pose: bytes) -> bytes:
    shape = box[2] - box[0], box[3] - box[1]
    picture, bars = Image.frombytes("RGB", shape, behind), Image.frombytes("RGBA", shape, pose)
    picture.paste(bars, mask=bars)
    return h264.patch(size, box, picture)


def _spliced(
    encoded: Path,
    runs: Sequence[range],
    poses: Sequence[Sequence[bytes]],
    loudness: Sequence[int],
    size: Size,
) -> Iterator[bytes]:
    repeat, key = h264.repeat(size), 0
    with encoded.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as stream:
        bounds = [*(found.start() for found in h264.FRAME_START.finditer(stream)), len(stream)]
        if len(bounds) - 1 != len(runs):
            raise WolfcastError(
                "ffmpeg dropped frames: name another one in IMAGEIO_FFMPEG_EXE", "ffmpeg"
            )
        for run, patches, (start, end) in zip(runs, poses, pairwise(bounds), strict=True):
            frame, shown = stream[start:end], 0
            if h264.is_predicted(frame):
                yield h264.numbered(frame, run.start - key)
            else:
                key = run.start
                yield frame
            for at in run[1:]:
                # x264 predicts its next frame from its last, so the meter comes to rest first.
                pose = _pose_at(at, loudness) if patches and at != run[-1] else 0
                yield h264.numbered(repeat if pose == shown else patches[pose], at - key)
                shown = pose


def _pose_at(frame: int, loudness: Sequence[int]) -> int:
    """Each loudness has two poses, which take turns."""
    step = frame // _METER_FRAMES
    level = loudness[step] if step < len(loudness) else 0
    return level and 2 * level - step % 2


def _write_sound(reel: Reel, audio: Path | None, path: Path, given_up: Event) -> list[int]:
    """Returns its loudness at each step of the meter."""
    source, heard = path.with_suffix(".source"), path.with_suffix(".pcm")
    source.touch()
    if audio:
        run_ffmpeg(["-i", f"file:{audio}", *PCM, f"file:{source}"], [], "the video's sound")
    with source.open("rb") as whole, heard.open("wb") as file:
        file.writelines(_sound(reel, whole))
    with heard.open("rb") as file:
        seconds = iter(lambda: file.read(BYTES_A_SECOND), b"")
        pieces = takewhile(lambda _: not given_up.is_set(), seconds)
        run_ffmpeg([*PCM, "-i", "-", *_AAC.split(), f"file:{path}"], pieces, "the video's sound")
    samples, step = np.memmap(heard, "<i2", "r"), RATE * _METER_FRAMES // FRAME_RATE
    peaks = samples[: samples.size // step * step].reshape(-1, step).max(axis=1)
    return [int(level) for level in np.digitize(peaks / 32768, _LOUDNESS)]


def _sound(reel: Reel, source: BinaryIO) -> Iterator[bytes]:
    """The reel's stretches of the source, and silence wherever there is none."""
    written = 0
    for at, (start, end) in [*reel.sound, (reel.duration, (0, 0))]:
        yield bytes(max(0, _offset(at) - written))
        written = max(written, _offset(at))
        source.seek(_offset(start))
        for position in range(_offset(start), _offset(end), BYTES_A_SECOND):
            size = min(BYTES_A_SECOND, _offset(end) - position)
            yield source.read(size).ljust(size, b"\0")
            written += size


def _offset(seconds: float) -> int:
    return 2 * round(seconds * RATE)


def _metadata(reel: Reel, tags: dict[str, str]) -> str:
    def entry(name: str, text: str) -> str:
        # ffmpeg takes a line that ends in a backslash to go on, even if that one is escaped.
        return name + "=" + re.sub(r"[=;#\\]", r"\\\g<0>", " ".join(text.split()).rstrip("\\"))

    lines = [";FFMETADATA1", *(entry(name, text) for name, text in tags.items())]
    for chapter in reel.chapters:
        start, end = round(chapter.start * 1000), round(chapter.end * 1000)
        lines += ["[CHAPTER]", "TIMEBASE=1/1000", f"START={start}", f"END={end}"]
        lines.append(entry("title", chapter.title))
    return "\n".join(lines) + "\n"
