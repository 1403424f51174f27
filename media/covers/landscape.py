"""The picture behind a title: a figure on a crag before the moon, over a forest and a village."""

import math
import random

from PIL import Image, ImageColor, ImageDraw, ImageFilter

from media.hosts.host import Motif

Point = tuple[float, float]
Colour = tuple[int, ...]

# From static/css/tokens.css.
INK, TEXT, LANTERN = "#0b0d17", "#eeeadf", "#f5bd5a"
# The sky at the horizon, and the moon.
_NIGHTS = (
    ("#3d4a9e", "#f4ecd2"),
    ("#8a3446", "#ffb199"),
    ("#1f6c70", "#e0f6e6"),
    ("#5f3c96", "#f3e0f7"),
    ("#8c5330", "#fbd489"),
    ("#235a96", "#dfeeff"),
)
# A sitting wolf that howls to the left, in a square of 100, from the nose round by the back.
_WOLF = (
    (21, 0), (25, 1), (32, 8), (37, 10), (42, 15), (53, 14), (49, 21), (55, 21), (51, 27),
    (55, 34), (53, 34), (58, 43), (56, 43), (62, 52), (69, 61), (75, 72), (78, 83), (79, 90),
    (85, 91), (92, 88), (99, 81), (99, 89), (95, 96), (88, 100), (78, 102), (47, 102),
    (47, 98), (50, 96), (55, 95), (51, 89), (49, 82), (44, 77), (42, 86), (42, 102),
    (24, 102), (25, 98), (29, 96), (30, 84), (29, 72), (25, 63), (25, 66), (21, 55), (20, 57),
    (19, 46), (17, 47), (20, 36), (18, 36), (22, 27), (21, 21), (15, 11), (16, 9), (26, 16),
    (19, 4),
)  # fmt: skip
# The crag under it, in the same square, running off to the right and down.
_CRAG = (
    (-3, 102), (20, 100), (80, 100), (112, 104), (135, 113), (175, 119), (260, 150), (260, 300),
    (20, 300), (34, 170), (38, 148), (28, 136), (25, 125), (11, 117), (6, 109),
)  # fmt: skip
# A pair of scales: the post with its foot, the beam, and at each end a pan on two cords.
_SCALES = (
    (
        (50, 0), (54, 7), (52, 14), (53, 88), (68, 95), (70, 102), (30, 102), (32, 95), (47, 88),
        (48, 14), (46, 7),
    ),
    ((8, 19), (50, 13), (92, 19), (92, 22), (50, 19), (8, 22)),
    *(
        tuple((x + across, down) for across, down in shape)
        for x in (10, 90)
        for shape in (
            ((-17, 56), (17, 56), (13, 62), (6, 66), (-6, 66), (-13, 62)),
            ((0, 19), (16, 57), (14.5, 57), (0, 23), (-14.5, 57), (-16, 57)),
        )
    ),
)  # fmt: skip
_FIGURES = {"wolf": (_WOLF,), "scales": _SCALES}
_OVERSAMPLING = 2  # Pillow's shapes have hard edges.


def landscape(
    size: tuple[int, int],
    moon: Point,
    radius: float,
    seed: str,
    motif: Motif | None = "wolf",
    hue: int | None = None,
) -> Image.Image:
    """The moon's place is in shares of the picture, and its radius a share of the height."""
    rng = random.Random(seed)
    horizon, moonlight = rng.choice(_NIGHTS)
    if hue is not None:
        horizon, moonlight = f"hsl({hue}, 52%, 36%)", f"hsl({hue}, 70%, 89%)"
    width, height = size[0] * _OVERSAMPLING, size[1] * _OVERSAMPLING
    x, y, radius = moon[0] * width, moon[1] * height, radius * height
    picture = _sky((width, height), horizon, moonlight, (x, y), radius)
    draw = ImageDraw.Draw(picture)

    for _ in range(70):
        star = (rng.random() * width, rng.random() ** 1.5 * height * 0.6)
        draw.circle(
            star, height * rng.uniform(0.0005, 0.0016), _mixed(horizon, TEXT, rng.random() * 0.6)
        )
    draw.circle((x, y), radius, moonlight)
    for turn in range(7):
        angle, away = turn * 0.9 + rng.random() * 0.3, radius * rng.uniform(0.55, 0.8)
        crater = (x + away * math.cos(angle), y + away * math.sin(angle))
        draw.circle(crater, radius * rng.uniform(0.04, 0.14), _mixed(moonlight, horizon, 0.09))

    _forest(draw, rng, picture.size, 0.77, 0.045, _mixed(horizon, INK, 0.42))
    _forest(draw, rng, picture.size, 0.83, 0.07, _mixed(horizon, INK, 0.64), village=True)
    scale = radius * 1.36 / 100
    for shape in (_CRAG, *_FIGURES[motif]) if motif else ():
        draw.polygon([(x + (a - 50) * scale, y + (b - 46) * scale) for a, b in shape], INK)
    _forest(draw, rng, picture.size, 0.91, 0.065, _mixed(horizon, INK, 1))
    return picture.reduce(_OVERSAMPLING)


def _sky(
    size: tuple[int, int], horizon: str, moonlight: str, moon: Point, radius: float
) -> Image.Image:
    shrink = 8  # It is all soft, so it is painted small.
    small = (size[0] // shrink, size[1] // shrink)
    fade = Image.linear_gradient("L").point(lambda level: min(255, 25 + level**1.6 / 22))
    sky = Image.new("RGB", small, INK)
    sky.paste(horizon, mask=fade.resize(small))
    glow = Image.new("L", small)
    ImageDraw.Draw(glow).circle((moon[0] / shrink, moon[1] / shrink), radius * 1.15 / shrink, 150)
    glow = glow.filter(ImageFilter.GaussianBlur(radius * 0.35 / shrink))
    sky.paste(_mixed(horizon, moonlight, 0.4), mask=glow)
    return sky.resize(size, Image.Resampling.BILINEAR)


def _forest(
    draw: ImageDraw.ImageDraw,
    rng: random.Random,
    size: tuple[int, int],
    level: float,
    tallest: float,
    colour: Colour,
    village: bool = False,
) -> None:
    width, height = size
    phase, tallest = rng.uniform(0, math.tau), tallest * height

    def ground(x: float) -> float:
        return height * (level + 0.016 * math.sin(x / height * 4 + phase))

    draw.polygon([*((x, ground(x)) for x in range(0, width + 8, 8)), size, (0, height)], colour)
    x = 0.0
    while x < width:
        if village and 0.14 < x / width < 0.36:
            _house(draw, (x, ground(x)), tallest * rng.uniform(0.28, 0.42), colour)
            x += tallest * rng.uniform(0.7, 0.95)
        else:
            _pine(draw, (x, ground(x)), tallest * rng.uniform(0.45, 1), colour)
            x += tallest * rng.uniform(0.15, 0.5)


def _pine(draw: ImageDraw.ImageDraw, foot: Point, tall: float, colour: Colour) -> None:
    x, top = foot[0], foot[1] - tall
    for tier in range(4):
        tip, base = top + tall * 0.18 * tier, top + tall * (0.35 + 0.24 * tier)
        half = tall * (0.1 + 0.05 * tier)
        draw.polygon([(x, tip), (x + half, base), (x - half, base)], colour)


def _house(draw: ImageDraw.ImageDraw, foot: Point, side: float, colour: Colour) -> None:
    x, y = foot
    outline = ((-0.7, 0.5), (-0.7, -1), (-0.9, -1), (0, -1.8), (0.9, -1), (0.7, -1), (0.7, 0.5))
    draw.polygon([(x + a * side, y + b * side) for a, b in outline], colour)
    draw.rectangle((x - side * 0.16, y - side * 0.8, x + side * 0.16, y - side * 0.4), LANTERN)


def _mixed(first: str, second: str, share: float) -> Colour:
    pairs = zip(ImageColor.getrgb(first), ImageColor.getrgb(second), strict=True)
    return tuple(round(a + (b - a) * share) for a, b in pairs)
