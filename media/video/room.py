"""Where the seats stand, the scenery behind them, and arrows between them."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, pairwise, product

from PIL import Image

from media.video.art import colour, placed, rasterised, static_text
from media.video.screen import Box, Layer, Point

CAPTION_BAND = "#080a14"
_LABELS = 50  # The name and the role under a portrait.
_SQUARENESS = 2.7  # 2 is an ellipse; more leaves room in the corners.
_STEPS = 1440
_SKIES = {
    "night": ((0, "#0b1033"), (0.62, "#1d2461"), (1, "#2f3277")),
    "day": ((0, "#2b4a78"), (0.48, "#7b7290"), (0.86, "#dd9f6d")),
    # The day's, where words are written on it.
    "dusk": ((0, "#16263f"), (0.48, "#3b3a56"), (0.86, "#7a5443")),
}


@dataclass(frozen=True)
class Frame:
    """A video's shape. The stage lies from `top` to `floor`, and the captions below it."""

    width: int
    height: int
    top: int
    floor: int
    # How much larger than in the wide frame the stage's labels are.
    zoom: float = 1
    # How much more coarsely its scenery is drawn. A short is too short to pay for more.
    coarse: int = 1

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    def px(self, length: float) -> int:
        return round(length * self.zoom)


WIDE = Frame(1280, 720, 66, 596)
# Apps lay their own words over the top and the bottom of an upright video.
UPRIGHT = Frame(1080, 1920, 560, 1490, 1.4, 2)


@dataclass(frozen=True)
class Room:
    frame: Frame
    # A portrait's diameter, and the width that its labels may take.
    size: int
    box: float
    centre: Point
    across: float
    down: float
    places: dict[int, Point]


def room_for(seats: int, frame: Frame) -> Room:
    """The largest portraits that do not collide, clockwise from the top."""
    top, bottom, labels = frame.top, frame.floor - 4, frame.px(_LABELS)
    for size in range(frame.px(92), 20, -4):
        width, height = size * (2.3 if frame == WIDE else 1.9), size + labels + 8
        centre = (frame.width / 2, (top + bottom - labels) / 2)
        across = min((frame.width - width) / 2 - 24, 330 + 16 * seats)
        down = (bottom - top - height) / 2
        angles = [math.tau * step / _STEPS for step in range(_STEPS + 1)]
        path = [
            (centre[0] + across * _bulge(math.sin(a)), centre[1] - down * _bulge(math.cos(a)))
            for a in angles
        ]
        steps = (
            max(abs(b[0] - a[0]) / width, abs(b[1] - a[1]) / height) for a, b in pairwise(path)
        )
        boxes = [0.0, *accumulate(steps)]
        if boxes[-1] >= seats * 1.06:
            break
    places = {n + 1: path[bisect_left(boxes, boxes[-1] * n / seats)] for n in range(seats)}
    return Room(frame, size, width, centre, across, down, places)


@cache
def landscape(phase: str, frame: Frame) -> Image.Image:
    """The sky and the forest. Only the trees and the stars are worth drawing at full size."""
    width, floor = frame.width, frame.floor
    stops = "".join(f'<stop offset="{at}" stop-color="{tone}"/>' for at, tone in _SKIES[phase])
    sky = f"""<linearGradient id="sky" x2="0" y2="1">{stops}</linearGradient>
      <rect width="1" height="{floor}" fill="url(#sky)"/>"""
    picture = Image.new("RGB", frame.size, CAPTION_BAND)
    picture.paste(rasterised(sky, 1, floor).resize((width, floor), Image.Resampling.NEAREST))
    if phase == "night":
        stars = rasterised(static_text("img/stars.svg"), 900, 400)
        for corner in product(range(0, width, 900), range(0, floor // 2, 400)):
            picture.paste(stars, corner, stars)
    forest = _forest(width, frame.coarse)
    picture.paste(forest, (0, floor - forest.height), forest)
    dusk = Image.linear_gradient("L").resize((width, 170))
    picture.paste(CAPTION_BAND, (0, floor - dusk.height), dusk)
    return picture


@cache
def _forest(width: int, coarse: int) -> Image.Image:
    return rasterised(placed("forest", 0, 0, width, 370), width, 370, coarse)


def dimmed(phase: str) -> str:
    return "dusk" if phase == "day" else phase


def furniture(body: str, box: Box, coarse: int = 1) -> Image.Image:
    """Some SVG of ours, which may be of "wood", cut to a box."""
    left, top, right, bottom = box
    return rasterised(
        f"""<radialGradient id="wood"><stop stop-color="#6b4726"/>
          <stop offset=".45" stop-color="#35251f"/><stop offset="1" stop-color="#1a1520"/>
        </radialGradient><g transform="translate({-left} {-top})">{body}</g>""",
        right - left,
        bottom - top,
        coarse,
    )


def furnished(phase: str, frame: Frame, piece: Image.Image, box: Box) -> Image.Image:
    picture = landscape(phase if frame == WIDE else dimmed(phase), frame).copy()
    picture.paste(piece, box[:2], piece)
    return picture


def table_top(room: Room) -> tuple[Image.Image, Box]:
    (x, y), across, down = room.centre, room.across, room.down

    def top(inset: float, paint: str, drop: float = 0) -> str:
        a, b = across - inset, down - inset
        box = f'x="{x - a}" y="{y - b + drop}" width="{2 * a}" height="{2 * b}"'
        return f'<rect {box} rx="{a * 0.84}" ry="{b * 0.94}" {paint}/>'

    box = _around([(x - across, y - down), (x + across, y + down)], 14)
    body = f"""{top(0, 'fill="#0d0b13"', 12)}{top(0, 'fill="url(#wood)" stroke="#ffd9a033"')}
        {top(8, 'fill="none" stroke="#0004" stroke-width="13"')}
        {top(15, 'fill="none" stroke="#ffd9a014"')}"""
    return furniture(body, box, room.frame.coarse), box


@cache
def lantern() -> Image.Image:
    glow = """<radialGradient id="glow"><stop stop-color="#ffb84d" stop-opacity=".45"/>
      <stop offset="1" stop-color="#ffb84d" stop-opacity="0"/></radialGradient>
      <circle cx="110" cy="120" r="100" fill="url(#glow)"/>"""
    return rasterised(glow + placed("lantern", 70, 50, 80, 120), 220, 220)


def arrow(room: Room, source: int, target: int, tone: str) -> Layer:
    """A seat that names itself gets a ring."""
    start, end, px = room.places[source], room.places[target], room.frame.px
    line = f'fill="none" stroke="{colour(tone)}" stroke-width="{px(4)}" stroke-linecap="round"'
    if source == target:
        gap = room.size / 2 + 9
        box = _around([end], gap + 4)
        return Layer(furniture(f'<circle cx="{end[0]}" cy="{end[1]}" r="{gap}" {line}/>', box), box)
    # It bows far enough over the table to pass the labels of the seats between.
    x = (start[0] + end[0]) / 4 + room.centre[0] / 2
    y = (start[1] + end[1]) / 20 + (room.centre[1] + px(_LABELS) / 2) * 0.9
    # It keeps to one side, so that two seats who name each other get two arrows.
    bend = x + (end[1] - start[1]) * 0.06, y - (end[0] - start[0]) * 0.03
    leaves, stops = (_clearance(room, seat, bend) for seat in (start, end))
    shaft = [_towards(start, bend, leaves), bend, _towards(end, bend, stops + px(12))]
    barbs = (
        _towards(end, bend, stops + px(18), turn * px(8) / (stops + px(18))) for turn in (1, -1)
    )
    head = [_towards(end, bend, stops), *barbs]
    a, b, c, *corners = (f"{x} {y}" for x, y in (*shaft, *head))
    body = f'<path d="M{a}Q{b} {c}" {line}/><path d="M{"L".join(corners)}z" fill="{colour(tone)}"/>'
    box = _around([*shaft, *head], 4)
    return Layer(furniture(body, box), box)


def _around(points: Sequence[Point], margin: float) -> Box:
    xs, ys = zip(*points, strict=True)
    left, top, right, bottom = (
        min(xs) - margin,
        min(ys) - margin,
        max(xs) + margin,
        max(ys) + margin,
    )
    return int(left), int(top), math.ceil(right), math.ceil(bottom)


def _clearance(room: Room, seat: Point, bend: Point) -> float:
    """An arrow below a seat stops short of the labels there."""
    below = bend[1] - seat[1] > abs(bend[0] - seat[0]) * 0.6
    return room.size / 2 + 9 + (room.frame.px(_LABELS) if below else 0)


def _towards(seat: Point, bend: Point, length: float, turn: float = 0) -> Point:
    angle = math.atan2(bend[1] - seat[1], bend[0] - seat[0]) + turn
    return seat[0] + length * math.cos(angle), seat[1] + length * math.sin(angle)


def _bulge(value: float) -> float:
    return math.copysign(abs(value) ** (2 / _SQUARENESS), value)
