"""Put generated files into Django's default storage, whole or not at all."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage

from games.errors import WolfcastError


class _FinishedFile(File[bytes]):
    def temporary_file_path(self) -> str:
        """Given this, storage on disk renames the file into place instead of copying it."""
        return str(self.name)


@contextmanager
def workbench(making: str) -> Iterator[Path]:
    """A folder for unfinished files. A full disk inside it becomes a plain message."""
    try:
        parent = settings.WOLFCAST_HOME / "tmp"
        parent.mkdir(exist_ok=True)
        with TemporaryDirectory(dir=parent) as folder:
            yield Path(folder)
    except OSError as error:
        place = error.filename or settings.WOLFCAST_HOME
        raise WolfcastError(
            f"{making} could not be written: {error.strerror or error} ({place})"
        ) from error


def store(path: Path, stem: str) -> str:
    """Store a finished file, and return its name there.

    A digest of the content ends the name. Voices differ from run to run, and a late worker
    must not replace the file that another's timeline was measured on.
    """
    with path.open("rb") as file:
        name = f"{stem}-{hashlib.file_digest(file, 'sha256').hexdigest()[:8]}{path.suffix}"
        if default_storage.exists(name) and default_storage.size(name) == path.stat().st_size:
            return name
        file.seek(0)
        return default_storage.save(name, _FinishedFile(file, str(path)))
