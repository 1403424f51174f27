"""A table of standings, before the covers' landscape."""

from PIL import Image, ImageColor, ImageDraw

from media.covers.design import WIDE, TableDesign
from media.covers.landscape import INK, LANTERN, TEXT, landscape
from media.covers.lettering import drawable, fitted, load_font, shortened

_MOST_ROWS = 12
# In pixels of the wide cover.
_LEFT, _RIGHT, _TOP, _BOTTOM, _TALLEST_ROW = 56, 950, 180, 630, 64
# Each column's place, anchor and room.
_COLUMNS = (
    (98, "mm", 70), (140, "lm", 370), (600, "rm", 85), (770, "rm", 160), (850, "rm", 74),
    (930, "rm", 74),
)  # fmt: skip


def drawn_table(design: TableDesign, font_path: str) -> Image.Image:
    picture = landscape(WIDE, (0.875, 0.52), 0.17, design.seed)
    draw = ImageDraw.Draw(picture, "RGBA")
    width = WIDE[0] - 2 * _LEFT

    def write(at: tuple[float, float], text: str, size: float) -> None:
        font = load_font(font_path, size, 500)
        draw.text(at, shortened(drawable(text), font, width), TEXT, font, "lm")

    font, lines = fitted(drawable(design.title), font_path, (width, 70), 56, 1.22)
    for number, line in enumerate(lines):
        draw.text((_LEFT, 80 + (number - (len(lines) - 1) / 2) * 35), line, TEXT, font, "lm")
    write((_LEFT, 140), design.subtitle, 22)

    rows = [design.headings, *design.rows[:_MOST_ROWS]]
    if left_out := len(design.rows[_MOST_ROWS:]):
        rows.append(("", f"+{left_out}"))
    step = min(_TALLEST_ROW, (_BOTTOM - _TOP) / len(rows))
    panel = (_LEFT, _TOP, _RIGHT, _TOP + step * len(rows) + 6)
    draw.rounded_rectangle(panel, 14, (*ImageColor.getrgb(INK), 215))
    size = min(27, step * 0.62)
    small, plain = load_font(font_path, 18, 500), load_font(font_path, size, 500)
    for number, row in enumerate(rows):
        font, y = plain if number else small, _TOP + step * (number + 0.5)
        for column, (cell, (x, anchor, room)) in enumerate(zip(row, _COLUMNS, strict=False)):
            colour = LANTERN if not number or column in (0, 2) else TEXT
            draw.text((x, y), shortened(drawable(cell), font, room), colour, font, anchor)
    for number, note in enumerate(reversed(design.notes)):
        write((_LEFT, 698 - 25 * number), note, 19)
    return picture
