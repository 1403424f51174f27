"""The two kinds of H.264 frame that are written without the encoder, to go between its own.

An encoder spends as long on a frame that repeats the last as on a real change, and most frames
here are repeats, or move only the voice's meter. Such a frame is a few bytes: it skips every block
of 16 pixels but those that it spells out. `SETTINGS` makes x264 write the stream that they fit.
"""

import re
from collections.abc import Sequence

from PIL import Image

from media.video.screen import Box, planes_of

BLOCK = 16
SETTINGS = "aud=1:cabac=0:bframes=0:ref=1:weightp=0:scenecut=0:keyint=infinite:slices=1"
FRAME_START = re.compile(b"\x00\x00\x00\x01\x09")
# The delimiter of a predicted frame, and the start of its one slice.
_PREDICTED = b"\x00\x00\x00\x01\x09\x30\x00\x00\x01\x41"
# From the first block; predicted; frame 0; the usual reference and quantiser; no deblocking.
_SLICE_HEADER = "1" + "00110" + "1" + "0000" + "000" + "1" + "010"
_SPELLED_OUT = 30  # I_PCM, among the types of block in a predicted slice.
_LOOKS_LIKE_A_START = re.compile(b"\x00\x00(?=[\x00-\x03])")


def repeat(size: tuple[int, int]) -> bytes:
    return _frame(size, [])


def patch(size: tuple[int, int], box: Box, picture: Image.Image) -> bytes:
    """A frame that changes only `box`, whose edges are those of blocks."""
    planes, blocks = list(zip(planes_of(picture), (16, 8, 8), strict=True)), []
    for y in range(picture.height // BLOCK):
        for x in range(picture.width // BLOCK):
            parts = (plane.crop((x * n, y * n, x * n + n, y * n + n)) for plane, n in planes)
            place = (box[1] // BLOCK + y) * _blocks(size[0]) + box[0] // BLOCK + x
            blocks.append((place, b"".join(part.tobytes() for part in parts)))
    return _frame(size, blocks)


def is_predicted(frame: bytes) -> bool:
    return frame.startswith(_PREDICTED)


def numbered(frame: bytes, number: int) -> bytes:
    """A predicted frame, as the one that comes so many after the last key frame."""
    at = len(_PREDICTED)
    bits = int.from_bytes(frame[at : at + 2]) & ~(15 << 5) | number % 16 << 5
    return frame[:at] + bits.to_bytes(2) + frame[at + 2 :]


def _frame(size: tuple[int, int], blocks: Sequence[tuple[int, bytes]]) -> bytes:
    body, bits, done = b"", _SLICE_HEADER, 0
    for place, samples in blocks:
        body += _padded(bits + _golomb(place - done) + _golomb(_SPELLED_OUT)) + samples
        bits, done = "", place + 1
    left = _blocks(size[0]) * _blocks(size[1]) - done
    body += _padded(bits + (_golomb(left) if left else "") + "1")
    return _PREDICTED + _LOOKS_LIKE_A_START.sub(b"\x00\x00\x03", body)


def _blocks(pixels: int) -> int:
    return -(-pixels // BLOCK)


def _golomb(number: int) -> str:
    digits = f"{number + 1:b}"
    return "0" * (len(digits) - 1) + digits


def _padded(bits: str) -> bytes:
    bits += "0" * (-len(bits) % 8)
    return int(bits, 2).to_bytes(len(bits) // 8)
