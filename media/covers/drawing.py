from dataclasses import dataclass
from io import BytesIO

from PIL import Image, ImageDraw

from media.covers.design import Design
from media.covers.landscape import INK, LANTERN, TEXT, Point, landscape
from media.covers.lettering import drawable, fitted, load_font, roll_call
from media.covers.poster import Poster
from media.video.art import portrait

_LEADING = 1.22
_LONGEST_TITLE = 300


@dataclass(frozen=True)
class _Layout:
    """Horizontal measures are shares of the width, and the others shares of the height."""

    moon: tuple[float, float]
    moon_radius: float
    margin: float
    title_top: float
    title_box: tuple[float, float]
    title_size: float
    small_size: float
    # Video sites put the running time in a wide cover's lower right corner.
    credits_width: float


_WIDE = _Layout((0.795, 0.42), 0.29, 0.055, 0.19, (0.55, 0.52), 0.125, 0.036, 0.78)
_SQUARE = _Layout((0.68, 0.645), 0.19, 0.07, 0.125, (0.86, 0.31), 0.098, 0.028, 0.86)


def jpeg_of(picture: Image.Image) -> bytes:
    jpeg = BytesIO()
    picture.save(jpeg, "JPEG", quality=88, subsampling=0, optimize=True)
    return jpeg.getvalue()


def drawn(design: Design, size: tuple[int, int], font_path: str) -> Image.Image:
    width, height = size
    layout = _WIDE if width > height else _SQUARE
    poster = design.poster
    motif = None if poster and poster.figures else design.motif
    hue = poster.hue if poster else None
    picture = landscape(size, layout.moon, layout.moon_radius, design.seed, motif, hue)
    if poster and poster.figures:
        moon = layout.moon[0] * width, layout.moon[1] * height
        _draw_moment(picture, poster, design.moment, moon, layout.moon_radius * height, font_path)
    draw = ImageDraw.Draw(picture)
    left = layout.margin * width

    small = load_font(font_path, layout.small_size * height, 700)
    x = left
    for letter in design.brand:
        draw.text((x, layout.title_top * height - small.size), letter, LANTERN, small, "ls")
        x += small.getlength(letter) + small.size * 0.2

    box = (layout.title_box[0] * width, layout.title_box[1] * height)
    title = drawable(design.title[:_LONGEST_TITLE])
    font, lines = fitted(title, font_path, box, layout.title_size * height, _LEADING)
    step = font.size * _LEADING
    top = layout.title_top * height + (box[1] - step * len(lines)) * 0.3
    for number, line in enumerate(lines):
        draw.text((left, top + step * (number + 0.5)), line, TEXT, font, "lm")

    small = load_font(font_path, layout.small_size * height * 0.85, 500)
    names = [name for credit in design.credits if (name := drawable(credit))]
    credits = roll_call(names, small, layout.credits_width * width)
    draw.text((left, height * 0.962), credits, TEXT, small, "ls")
    return picture


def _draw_moment(
    picture: Image.Image, poster: Poster, label: str, moon: Point, radius: float, font_path: str
) -> None:
    """The figures stand before the moon, with the moment's name above them and their own below."""
    draw, (x, y), alone = ImageDraw.Draw(picture), moon, len(poster.figures) == 1

    def plate(text: str, at: Point, size: float, room: float, ink: str, fill: str) -> None:
        font, lines = fitted(drawable(text), font_path, (room, size * 2.1), size, 1.15)
        lines = [line.strip() for line in lines]
        half = max(map(font.getlength, lines), default=0) / 2 + size * 0.35
        bottom = at[1] + font.size * 1.15 * len(lines) + size * 0.4
        draw.rounded_rectangle((at[0] - half, at[1], at[0] + half, bottom), size * 0.35, fill)
        for number, line in enumerate(lines):
            middle = at[1] + size * 0.16 + font.size * 1.15 * (number + 0.5)
            draw.text((at[0], middle), line, ink, font, "mm")

    across = round(radius * (1.2 if alone else 0.94))
    for figure, shift in zip(poster.figures, (0,) if alone else (-0.54, 0.54), strict=True):
        centre = x + shift * radius
        side = figure.camp and f"side-{figure.camp}"
        bust = portrait(figure.role, across, dead=figure.out, ring=None, camp=side)
        picture.paste(bust, (round(centre - bust.width / 2), round(y - bust.height / 2)), bust)
        room = radius * (1.9 if alone else 0.92)
        plate(figure.name, (centre, y + across * 0.54), radius * 0.17, room, TEXT, INK)
    if label:
        plate(label, (x, y - radius * 0.98), radius * 0.18, radius * 2, INK, LANTERN)
