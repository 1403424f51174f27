"""The site's own drawings and colours, as pictures and type for Pillow."""

import math
import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache, partial
from io import BytesIO
from itertools import accumulate
from pathlib import Path
from typing import Any

import numpy as np
import resvg_py
from django.contrib.staticfiles import finders
from PIL import Image, ImageDraw, ImageFont

from games.core.errors import WolfcastError
from media.covers.lettering import drawable, even_lines, load_font, shortened
from media.video.h264 import BLOCK
from media.video.screen import Meter, Point, Sheet

# The stage's words, as the site's player gets them.
Words = Mapping[str, Any]

MARGIN = 28
SHADE = "#0b0d17e6"
LEADING = 1.32
# The heights of the meter's bars: at rest, and then two poses for each loudness.
_BARS = ("11111", "23432", "32323", "35753", "53635", "59795", "86968")


@cache
def static_text(name: str) -> str:
    path = finders.find(name)
    if not isinstance(path, str):
        raise WolfcastError(f"the static file {name} is missing; install Wolfcast again")
    return Path(path).read_text("utf-8")


@cache
def colour(name: str) -> str:
    """A token of tokens.css, or the tone that it gives a role."""
    css = static_text("css/tokens.css")
    found = re.search(rf'(?:--{name}:|role="{name}"\][^}}]*--tone:)\s*(#\w+|var\(--(\w+))', css)
    assert found, name
    return colour(found[2]) if found[2] else found[1]


def rasterised(body: str, width: int, height: int, coarse: int = 1) -> Image.Image:
    """SVG of ours as an RGBA picture. No text from a game may reach this.

    What is large and may be soft is drawn so many times more `coarse`, which is far quicker.
    """
    if coarse > 1:
        size = math.ceil(width / coarse), math.ceil(height / coarse)
        small = rasterised(f'<g transform="scale({1 / coarse})">{body}</g>', *size)
        drawn = 0, 0, width / coarse, height / coarse
        return small.resize((width, height), Image.Resampling.BILINEAR, drawn)
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">{body}</svg>'
    png = resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True)
    return Image.open(BytesIO(bytes(png))).convert("RGBA")


def placed(name: str, x: float, y: float, width: float, height: float) -> str:
    """One of static/img's drawings, to put inside another."""
    place = f'<svg x="{x}" y="{y}" width="{width}" height="{height}"'
    return static_text(f"img/{name}.svg").replace("<svg", place, 1)


def _symbol(name: str, size: int, tone: str) -> str:
    symbols = re.sub(r"</?svg[^>]*>", "", static_text("img/art.svg"))
    use = f'<use href="#{name}" width="{size}" height="{size}" fill="{tone}" color="{tone}"/>'
    return symbols + use


@cache
def icon(name: str, size: int, tone: str) -> Image.Image:
    return rasterised(_symbol(name, size, tone), size, size)


@lru_cache(256)
def portrait(role: str, size: int, *, dead: bool, ring: str | None, camp: str = "") -> Image.Image:
    """A role's bust in a circle, on a square twice its size that has room for a ring's glow."""
    tone, half = colour(camp or role), size / 2
    circle = f'circle cx="{half}" cy="{half}"'
    band = f'<{circle} r="{half + 1.5}" fill="none" stroke="{ring or "none"}" stroke-width="4"/>'
    bust = rasterised(
        f"""<radialGradient id="back" cy=".3" r=".7"><stop stop-color="{tone}" stop-opacity=".3"/>
          <stop offset="1" stop-color="{tone}" stop-opacity="0"/></radialGradient>
        <filter id="ash" color-interpolation-filters="sRGB"><feColorMatrix
          values=".12 .39 .04 0 0 .12 .39 .04 0 0 .12 .39 .04 0 0 0 0 0 1 0"/></filter>
        <clipPath id="round"><{circle} r="{half}"/></clipPath>
        <g transform="translate(4 4)"><g {'filter="url(#ash)"' if dead else ""}>
          <{circle} r="{half + 2}" fill="{colour("ink")}"/>
          <{circle} r="{half + 2}" fill="{tone}" opacity=".55"/>
          <{circle} r="{half}" fill="{colour("surface")}"/><{circle} r="{half}" fill="url(#back)"/>
          <g clip-path="url(#round)">{_symbol(role, size, tone)}</g></g>{band}</g>""",
        size + 8,
        size + 8,
    )
    picture = _glow(size, ring).copy() if ring else Image.new("RGBA", (2 * size, 2 * size))
    picture.alpha_composite(bust, (size // 2 - 4, size // 2 - 4))
    return picture


@lru_cache(32)
def _glow(radius: int, light: str) -> Image.Image:
    body = f"""<radialGradient id="glow"><stop offset=".5" stop-color="{light}" stop-opacity=".7"/>
      <stop offset=".7" stop-color="{light}" stop-opacity=".2"/>
      <stop offset="1" stop-color="{light}" stop-opacity="0"/></radialGradient>
      <circle cx="{radius}" cy="{radius}" r="{radius}" fill="url(#glow)"/>"""
    return rasterised(body, 2 * radius, 2 * radius, coarse=4)


@lru_cache(256)
def plate(width: int, height: int, fill: str, radius: float, edge: str = "none") -> Image.Image:
    """A rounded box. Only its corners are drawn, and what lies between them is stretched."""
    side = 2 * math.ceil(radius) + 3
    small = _rounded(min(width, side), min(height, side), fill, radius, edge)
    rows, columns = (
        [*range(have // 2), *[have // 2] * (want - have), *range(have // 2, have)]
        for have, want in ((small.height, height), (small.width, width))
    )
    pixels = np.asarray(small).view("u4").take(columns, 1).take(rows, 0)
    return Image.fromarray(pixels.view("u1"))


@lru_cache(256)
def _rounded(width: int, height: int, fill: str, radius: float, edge: str) -> Image.Image:
    box = f'x=".5" y=".5" width="{width - 1}" height="{height - 1}" rx="{radius}"'
    return rasterised(f'<rect {box} fill="{fill}" stroke="{edge}"/>', width, height)


def add_meter(sheet: Sheet, at: Point, blocks: tuple[int, int], tone: str) -> None:
    """As near to `at` as whole blocks allow."""
    width, height = (BLOCK * count for count in blocks)
    x, y = (
        BLOCK * round((mid - side / 2) / BLOCK)
        for mid, side in zip(at, (width, height), strict=True)
    )
    sheet.meter = Meter((x, y, x + width, y + height), _meter_poses(width, height, tone))
    sheet.put(sheet.meter.poses[0], (x + width / 2, y + height / 2))


@cache
def _meter_poses(width: int, height: int, tone: str) -> list[Image.Image]:
    def bar(place: int, tenths: int) -> str:
        thick = width / 8
        tall = thick + (height - thick) * (tenths - 1) / 8
        box = f'x="{thick * (0.5 + 1.5 * place)}" y="{(height - tall) / 2}" height="{tall}"'
        return f'<rect {box} width="{thick}" rx="{thick / 2}" fill="{tone}"/>'

    poses = ("".join(bar(place, int(n)) for place, n in enumerate(bars)) for bars in _BARS)
    return [rasterised(pose, width, height) for pose in poses]


class Type:
    """Sets text, and keeps what it has set: most labels recur in every frame."""

    def __init__(self, font_path: str) -> None:
        self.font = cache(partial(_remembering_font, font_path))
        self.text = lru_cache(512)(self._text)
        self.pill = lru_cache(512)(self._pill)
        self._mask = lru_cache(64)(self._draw_mask)
        self._part = lru_cache(64)(self._draw_part)
        self.lines = lru_cache(64)(self._lines)

    def paragraph(
        self,
        sheet: Sheet,
        parts: Sequence[tuple[str, str]],
        at: Point,
        box: Point,
        largest: int,
        anchor: float = 0.5,
    ) -> None:
        """Drawable text in parts, each with its ink, in the largest type that fits the box."""
        text = "".join(words for words, _ in parts)
        size, lines = self.lines(text, box, largest)
        ends, begins = list(accumulate(len(words) for words, _ in parts)), 0
        for row, line in enumerate(lines):
            begins = max(begins, text.find(line[:-1], begins))  # It may end in an ellipsis.
            y = at[1] + size * LEADING * (row - (len(lines) - 1) / 2)
            x, start = at[0] - round(self._mask(line, size, 600).width * anchor), 0
            for (_, ink), end in zip(parts, ends, strict=True):
                stop = min(len(line), end - begins)
                if stop > start:
                    picture = self._part(line, size, start, stop, ink)
                    sheet.put(picture, (x, y), 0)
                    x, start = x + picture.width, stop
            begins += len(line)

    def _lines(self, text: str, box: Point, largest: int) -> tuple[int, list[str]]:
        length = self.font(largest, 600).getlength(text)
        for size in (round(largest * share) for share in (1, 0.86, 0.74, 0.62)):
            most = max(1, int(box[1] / (size * LEADING)))
            if length * size / largest <= most * box[0]:
                lines = even_lines(text, self.font(size, 600), box[0])
                if len(lines) <= most:
                    return size, [line.strip() for line in lines]
        font = self.font(size, 600)
        lines = even_lines(text, font, box[0], most)
        last = shortened("".join(lines[most - 1 : most + 1]), font, box[0])
        return size, [line.strip() for line in (*lines[: most - 1], last)]

    def _draw_mask(self, text: str, size: int, weight: int) -> Image.Image:
        font = self.font(size, weight)
        mask = Image.new("L", (round(font.getlength(text)) + 1, round(size * 1.5)))
        ImageDraw.Draw(mask).text((0, round(size * 1.12)), text, 255, font, "ls")
        return mask

    def _draw_part(self, line: str, size: int, start: int, stop: int, ink: str) -> Image.Image:
        mask, font = self._mask(line, size, 600), self.font(size, 600)
        right = mask.width if stop == len(line) else round(font.getlength(line[:stop]))
        return _inked(
            mask.crop((min(right, round(font.getlength(line[:start]))), 0, right, mask.height)), ink
        )

    def _text(self, text: str, size: int, ink: str, weight: int, most: float) -> Image.Image:
        text = shortened(drawable(text), self.font(size, weight), most)
        return _inked(self._mask(text, size, weight), ink)

    def _pill(
        self, text: str, size: int, ink: str, fill: str, most: float, symbol: str = ""
    ) -> Image.Image:
        padding, height = round(size * 0.5), round(size * 1.45)
        indent = padding + (round(size * 1.25) if symbol else 0)
        words = self.text(text, size, ink, 600, most - indent - padding)
        pill = plate(indent + words.width + padding, height, fill, height / 2).copy()
        pill.alpha_composite(words, (indent, round((height - words.height) / 2)))
        if symbol:
            pill.alpha_composite(icon(symbol, size, ink), (padding, (height - size) // 2))
        return pill


def _remembering_font(path: str, size: int, weight: int) -> ImageFont.FreeTypeFont:
    """Breaking lines measures the same words again and again."""
    font = load_font(path, size, weight)
    font.getlength = lru_cache(2048)(font.getlength)  # type: ignore[assignment]
    return font


def _inked(mask: Image.Image, ink: str) -> Image.Image:
    picture = Image.new("RGBA", mask.size, ink)
    picture.putalpha(mask)
    return picture
