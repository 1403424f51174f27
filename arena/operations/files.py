"""The generated files in storage, wherever that is."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import Model

from arena.operations.health import BUCKET_SETTINGS
from games.core.errors import WolfcastError
from media.models import Cover, Recording, Video

# Each kind of row, with the column that dates it and those that name its files.
ASSETS: dict[type[Model], tuple[str, tuple[str, ...]]] = {
    Recording: ("created_at", ("audio",)),
    Cover: ("created_at", ("wide", "square")),
    Video: ("rendered_at", ("file",)),
}


def named_files() -> set[str]:
    """The files that the database expects the store to have."""
    return {
        name
        for model, (_, columns) in ASSETS.items()
        for names in model._base_manager.values_list(*columns).iterator()
        for name in names
    }


@contextmanager
def explaining_bucket_errors() -> Iterator[None]:
    from botocore.exceptions import BotoCoreError, ClientError  # type: ignore[import-untyped]

    try:
        yield
    except (BotoCoreError, ClientError) as error:
        raise WolfcastError(
            f"the bucket cannot be used: {error}\nCheck {BUCKET_SETTINGS}."
        ) from error
