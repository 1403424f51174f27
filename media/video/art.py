"""The site's own drawings and colours, as pictures and type for Pillow."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from io import BytesIO
from pathlib import Path
from typing import Any

import resvg_py
from django.contrib.staticfiles import finders
from PIL import Image, ImageDraw

from games.core.errors import WolfcastError
from media.covers.lettering import drawable, load_font, shortened

Point = tuple[float, float]
# The stage's words, as the site's player gets them.
Words = Mapping[str, Any]

MARGIN = 28
SHADE = "#0b0d17e6"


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


def rasterised(body: str, width: int, height: int) -> Image.Image:
    """SVG of ours as an RGBA picture. No text from a game may reach this."""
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
    tone, half, light = colour(camp or role), size / 2, ring or "black"
    circle = f'circle cx="{half}" cy="{half}"'
    glow = f'<{circle} r="{size}" fill="url(#glow)"/>' if ring else ""
    band = f'<{circle} r="{half + 1.5}" fill="none" stroke="{ring or "none"}" stroke-width="4"/>'
    return rasterised(
        f"""<radialGradient id="glow"><stop offset=".5" stop-color="{light}" stop-opacity=".7"/>
          <stop offset=".7" stop-color="{light}" stop-opacity=".2"/>
          <stop offset="1" stop-color="{light}" stop-opacity="0"/></radialGradient>
        <radialGradient id="back" cy=".3" r=".7"><stop stop-color="{tone}" stop-opacity=".3"/>
          <stop offset="1" stop-color="{tone}" stop-opacity="0"/></radialGradient>
        <filter id="ash" color-interpolation-filters="sRGB"><feColorMatrix
          values=".12 .39 .04 0 0 .12 .39 .04 0 0 .12 .39 .04 0 0 0 0 0 1 0"/></filter>
        <clipPath id="round"><{circle} r="{half}"/></clipPath>
        <g transform="translate({half} {half})">{glow}<g {'filter="url(#ash)"' if dead else ""}>
          <{circle} r="{half + 2}" fill="{colour("ink")}"/>
          <{circle} r="{half + 2}" fill="{tone}" opacity=".55"/>
          <{circle} r="{half}" fill="{colour("surface")}"/><{circle} r="{half}" fill="url(#back)"/>
          <g clip-path="url(#round)">{_symbol(role, size, tone)}</g></g>{band}</g>""",
        2 * size,
        2 * size,
    )


@lru_cache(256)
def plate(width: int, height: int, fill: str, radius: float, edge: str = "none") -> Image.Image:
    box = f'x=".5" y=".5" width="{width - 1}" height="{height - 1}" rx="{radius}"'
    return rasterised(f'<rect {box} fill="{fill}" stroke="{edge}"/>', width, height)


def put(canvas: Image.Image, picture: Image.Image, at: Point, anchor: float = 0.5) -> None:
    """Lay a picture over another: centred on `at`, or with `anchor` of its width to the left."""
    corner = round(at[0] - picture.width * anchor), round(at[1] - picture.height / 2)
    if canvas.mode == "RGBA":
        canvas.alpha_composite(picture, corner)
    else:
        canvas.paste(picture, corner, picture)


class Type:
    """Sets text, and keeps what it has set: most labels recur in every frame."""

    def __init__(self, font_path: str) -> None:
        self.font_path = font_path
        self.font = cache(lambda size, weight: load_font(font_path, size, weight))
        self.text = lru_cache(512)(self._text)
        self.pill = lru_cache(512)(self._pill)

    def _text(self, text: str, size: int, ink: str, weight: int, most: float) -> Image.Image:
        font = self.font(size, weight)
        text = shortened(drawable(text), font, most)
        picture = Image.new("RGBA", (round(font.getlength(text)) + 1, round(size * 1.5)), ink)
        mask = Image.new("L", picture.size)
        ImageDraw.Draw(mask).text((0, round(size * 1.12)), text, 255, font, "ls")
        picture.putalpha(mask)
        return picture

    def _pill(
        self, text: str, size: int, ink: str, fill: str, most: float, symbol: str = ""
    ) -> Image.Image:
        padding, height = round(size * 0.5), round(size * 1.45)
        indent = padding + (round(size * 1.25) if symbol else 0)
        words = self.text(text, size, ink, 600, most - indent - padding)
        pill = plate(indent + words.width + padding, height, fill, height / 2).copy()
        put(pill, words, (indent, height / 2), 0)
        if symbol:
            put(pill, icon(symbol, size, ink), (padding, height / 2), 0)
        return pill
