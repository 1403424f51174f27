from dataclasses import dataclass
from io import BytesIO

from PIL import Image, ImageDraw

from media.covers.design import Design
from media.covers.landscape import LANTERN, TEXT, landscape
from media.covers.lettering import drawable, fitted, load_font, roll_call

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
    picture = landscape(size, layout.moon, layout.moon_radius, design.seed, design.motif)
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
