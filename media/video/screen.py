"""A picture as layers, and a screen that repaints only the layers that have changed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from PIL import Image

Point = tuple[float, float]
Box = tuple[int, int, int, int]

# RGB to BT.709 in the limited range, which is what players assume of HD video.
_TO_YUV = (0.1826, 0.6142, 0.062, 16, -0.1006, -0.3386, 0.4392, 128, 0.4392, -0.3989, -0.0403, 128)


class Layer(NamedTuple):
    picture: Image.Image
    box: Box


@dataclass(frozen=True)
class Meter:
    """Bars that move with the voice, on whole blocks of 16 pixels. The first pose is at rest."""

    box: Box
    poses: Sequence[Image.Image]


@dataclass
class Sheet:
    """Nothing is painted yet. A picture that stays must be the same object in the next sheet."""

    backdrop: Image.Image
    layers: list[Layer] = field(default_factory=list)
    meter: Meter | None = None

    def put(self, picture: Image.Image, at: Point, anchor: float = 0.5) -> None:
        """Centred on `at`, or with `anchor` of its width to the left."""
        x, y = round(at[0] - picture.width * anchor), round(at[1] - picture.height / 2)
        self.layers.append(Layer(picture, (x, y, x + picture.width, y + picture.height)))

    def copy(self) -> "Sheet":
        return Sheet(self.backdrop, [*self.layers], self.meter)

    def painted(self, box: Box | None = None) -> Image.Image:
        box = box or (0, 0, *self.backdrop.size)
        canvas = self.backdrop.crop(box)
        for picture, place in self.layers:
            if _overlap(box, place):
                mask = picture if picture.mode == "RGBA" else None
                canvas.paste(picture, (place[0] - box[0], place[1] - box[1]), mask)
        return canvas


class Screen:
    """Holds one frame of YUV 4:2:0."""

    def __init__(self, size: tuple[int, int]) -> None:
        self._width, self._height = width, height = size
        self._frame = np.empty(width * height * 3 // 2, np.uint8)
        luma, colour = np.split(self._frame, [width * height])
        self._planes = [luma.reshape(height, width), *colour.reshape(2, height // 2, width // 2)]
        self._shown: Sheet | None = None

    def show(self, sheet: Sheet) -> memoryview:
        """The frame, which holds until the next call."""
        for box in self._changes(sheet):
            parts = planes_of(sheet.painted(box))
            for plane, part, scale in zip(self._planes, parts, (1, 2, 2), strict=True):
                left, top, right, bottom = (edge // scale for edge in box)
                plane[top:bottom, left:right] = np.asarray(part)
        self._shown = sheet
        return self._frame.data

    def _changes(self, sheet: Sheet) -> list[Box]:
        if self._shown is None or self._shown.backdrop is not sheet.backdrop:
            return [(0, 0, self._width, self._height)]
        old, new = ({(id(p), box) for p, box in each.layers} for each in (self._shown, sheet))
        # Four pixels share a colour, so the edges are even.
        boxes = (
            (
                max(0, a & ~1),
                max(0, b & ~1),
                min(self._width, c + c % 2),
                min(self._height, d + d % 2),
            )
            for _, (a, b, c, d) in old ^ new
        )
        return _merged(box for box in boxes if box[0] < box[2] and box[1] < box[3])


def planes_of(picture: Image.Image) -> list[Image.Image]:
    blue, red = picture.reduce(2).convert("RGB", _TO_YUV).split()[1:]
    return [picture.convert("L", _TO_YUV[:4]), blue, red]


def _overlap(a: Box, b: Box) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def _merged(boxes: Iterable[Box]) -> list[Box]:
    apart: list[Box] = []
    for box in boxes:
        while touching := [other for other in apart if _overlap(box, other)]:
            apart = [other for other in apart if other not in touching]
            lefts, tops, rights, bottoms = zip(box, *touching, strict=True)
            box = min(lefts), min(tops), max(rights), max(bottoms)
        apart.append(box)
    return apart
