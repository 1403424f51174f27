from collections.abc import Callable

from django.conf import settings
from PIL import Image, ImageOps

from games.core.errors import WolfcastError
from media.covers.design import SQUARE, WIDE, Design
from media.covers.drawing import drawn, jpeg_of
from media.covers.landscape import INK
from media.models import Cover
from media.storing import store, workbench

Size = tuple[int, int]


def cover_picture(design: Design, size: Size, uploaded: Cover | None = None) -> Image.Image:
    if uploaded is None:
        return drawn(design, size, settings.WOLFCAST_FONT)
    file = uploaded.wide if size[0] > size[1] else uploaded.square
    try:
        with file.storage.open(str(file.name)) as source:
            # It may bear words, so nothing is cut off.
            return ImageOps.pad(Image.open(source), size, color=INK)
    except OSError as error:
        raise WolfcastError(
            "the uploaded cover's file is gone: upload it again", "cover_gone"
        ) from error


def store_shapes(game_id: str, inputs: str, paint: Callable[[Size], Image.Image]) -> dict[str, str]:
    """Store a cover in both shapes, and return its files' names by the fields of a Cover."""
    stored = {}
    with workbench("the cover") as folder:
        for shape, size in (("wide", WIDE), ("square", SQUARE)):
            path = folder / f"{shape}.jpg"
            path.write_bytes(jpeg_of(paint(size)))
            stored[shape] = store(path, f"covers/{game_id}/{inputs[:24]}-{shape}")
    return stored
