"""A picture of an editor's own, in the place of the drawn cover."""

import hashlib
import io

from django.utils.translation import gettext as _

from games.core.errors import WolfcastError
from games.files.limits import MEGABYTE
from games.models import Game
from media.models import Cover

MAX_BYTES, MAX_PIXELS = 20 * MEGABYTE, 50_000_000


def upload_cover(game: Game, picture: bytes) -> Cover:
    """Cut to both shapes and encoded anew, which also drops a camera's metadata.

    It has no title, so only a revision that names it shows it.
    """
    from PIL import Image, ImageOps

    from media.covers.landscape import INK
    from media.covers.pictures import store_shapes

    too_large = _("A cover has at most 20 MB and 50 million pixels.")
    if len(picture) > MAX_BYTES:
        raise WolfcastError(too_large)
    try:
        opened = Image.open(io.BytesIO(picture), formats=["JPEG", "PNG", "WEBP"])
        if opened.width * opened.height > MAX_PIXELS:
            raise WolfcastError(too_large)
        upright = ImageOps.exif_transpose(opened).convert("RGBA")
    except Image.DecompressionBombError:
        raise WolfcastError(too_large) from None
    except (OSError, ValueError, SyntaxError):
        raise WolfcastError(_("This is not a whole JPEG, PNG or WebP picture.")) from None
    opaque = Image.new("RGB", upright.size, INK)
    opaque.paste(upright, mask=upright)
    inputs = hashlib.sha256(picture).hexdigest()
    stored = store_shapes(game.id, inputs, lambda size: ImageOps.fit(opaque, size))
    return Cover.objects.update_or_create(game=game, inputs=inputs, defaults=stored)[0]
