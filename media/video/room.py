"""Where the seats stand, the scenery behind them, and arrows between them."""

import math
from bisect import bisect_left
from dataclasses import dataclass
from itertools import accumulate, pairwise

from PIL import Image

from media.video.art import Point, colour, placed, rasterised, static_text

WIDTH, HEIGHT = 1280, 720
CAPTION_TOP = 596
CAPTION_BAND = "#080a14"
_TOP, _BOTTOM = 66, CAPTION_TOP - 4
_LABELS = 50  # The name and the role under a portrait.
_SQUARENESS = 2.7  # 2 is an ellipse; more leaves room in the corners.
_STEPS = 3600
_SKIES = {
    "night": ((0, "#0b1033"), (0.62, "#1d2461"), (1, "#2f3277")),
    "day": ((0, "#2b4a78"), (0.48, "#7b7290"), (0.86, "#dd9f6d")),
}


@dataclass(frozen=True)
class Room:
    # A portrait's diameter, and the width that its labels may take.
    size: int
    box: float
    centre: Point
    across: float
    down: float
    places: dict[int, Point]


def room_for(seats: int) -> Room:
    """The largest portraits that do not collide, clockwise from the top."""
    for size in range(92, 20, -4):
        width, height = size * 2.3, size + _LABELS + 8
        centre = (WIDTH / 2, (_TOP + _BOTTOM - _LABELS) / 2)
        across = min((WIDTH - width) / 2 - 24, 330 + 16 * seats)
        down = (_BOTTOM - _TOP - height) / 2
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
    return Room(size, width, centre, across, down, places)


def landscape(phase: str, foreground: str) -> Image.Image:
    """The sky and the forest, behind some SVG of ours."""
    stops = "".join(f'<stop offset="{at}" stop-color="{tone}"/>' for at, tone in _SKIES[phase])
    stars = "".join(
        f'<g transform="translate({left})">{static_text("img/stars.svg")}</g>' for left in (0, 900)
    )
    return rasterised(
        f"""<linearGradient id="sky" x2="0" y2="1">{stops}</linearGradient>
        <linearGradient id="dusk" x2="0" y2="1">
          <stop offset=".72" stop-color="{CAPTION_BAND}" stop-opacity="0"/>
          <stop offset="1" stop-color="{CAPTION_BAND}"/></linearGradient>
        <radialGradient id="wood"><stop stop-color="#6b4726"/>
          <stop offset=".45" stop-color="#35251f"/><stop offset="1" stop-color="#1a1520"/>
        </radialGradient>
        <rect width="{WIDTH}" height="{HEIGHT}" fill="{CAPTION_BAND}"/>
        <rect width="{WIDTH}" height="{CAPTION_TOP}" fill="url(#sky)"/>
        {stars if phase == "night" else ""}
        {placed("forest", 0, CAPTION_TOP * 0.38, WIDTH, CAPTION_TOP * 0.62)}
        <rect width="{WIDTH}" height="{CAPTION_TOP}" fill="url(#dusk)"/>{foreground}""",
        WIDTH,
        HEIGHT,
    ).convert("RGB")


def scenery(room: Room, phase: str) -> Image.Image:
    (x, y), across, down = room.centre, room.across, room.down

    def top(inset: float, paint: str, drop: float = 0) -> str:
        a, b = across - inset, down - inset
        box = f'x="{x - a}" y="{y - b + drop}" width="{2 * a}" height="{2 * b}"'
        return f'<rect {box} rx="{a * 0.84}" ry="{b * 0.94}" {paint}/>'

    return landscape(
        phase,
        f"""{top(0, 'fill="#0d0b13"', 12)}{top(0, 'fill="url(#wood)" stroke="#ffd9a033"')}
        {top(8, 'fill="none" stroke="#0004" stroke-width="13"')}
        {top(15, 'fill="none" stroke="#ffd9a014"')}""",
    )


def lantern() -> Image.Image:
    glow = """<radialGradient id="glow"><stop stop-color="#ffb84d" stop-opacity=".45"/>
      <stop offset="1" stop-color="#ffb84d" stop-opacity="0"/></radialGradient>
      <circle cx="110" cy="120" r="100" fill="url(#glow)"/>"""
    return rasterised(glow + placed("lantern", 70, 50, 80, 120), 220, 220)


def arrows(room: Room, pairs: list[tuple[int, int, str]]) -> Image.Image:
    """Each pair of seats comes with its colour's name. A seat that names itself gets a ring."""
    gap, drawn = room.size / 2 + 9, []
    for source, target, tone in pairs:
        start, end = room.places[source], room.places[target]
        line = f'fill="none" stroke="{colour(tone)}" stroke-width="3.5" stroke-linecap="round"'
        if source == target:
            drawn.append(f'<circle cx="{end[0]}" cy="{end[1]}" r="{gap}" {line}/>')
            continue
        # It bows far enough over the table to pass the labels of the seats between.
        x = (start[0] + end[0]) / 4 + room.centre[0] / 2
        y = (start[1] + end[1]) / 20 + (room.centre[1] + _LABELS / 2) * 0.9
        # It keeps to one side, so that two seats who name each other get two arrows.
        x, y = x + (end[1] - start[1]) * 0.06, y - (end[0] - start[0]) * 0.03
        leaves, stops = (_clearance(room, seat, (x, y)) for seat in (start, end))
        barbs = (_towards(end, (x, y), stops + 18, turn * 8 / (stops + 18)) for turn in (1, -1))
        shaft = f"M{_towards(start, (x, y), leaves)}Q{x} {y} {_towards(end, (x, y), stops + 12)}"
        head = f"M{_towards(end, (x, y), stops)}L{' '.join(barbs)}z"
        drawn.append(f'<path d="{shaft}" {line}/><path d="{head}" fill="{colour(tone)}"/>')
    return rasterised("".join(drawn), WIDTH, CAPTION_TOP)


def _clearance(room: Room, seat: Point, bend: Point) -> float:
    """An arrow below a seat stops short of the labels there."""
    below = bend[1] - seat[1] > abs(bend[0] - seat[0]) * 0.6
    return room.size / 2 + 9 + (_LABELS if below else 0)


def _towards(seat: Point, bend: Point, length: float, turn: float = 0) -> str:
    angle = math.atan2(bend[1] - seat[1], bend[0] - seat[0]) + turn
    return f"{seat[0] + length * math.cos(angle)} {seat[1] + length * math.sin(angle)}"


def _bulge(value: float) -> float:
    return math.copysign(abs(value) ** (2 / _SQUARENESS), value)
