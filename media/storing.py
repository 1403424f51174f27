"""Put generated files into Django's default storage, whole or not at all."""

import hashlib
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage
from django.db.models.fields.files import FieldFile

from games.core.errors import WolfcastError


class _FinishedFile(File[bytes]):
    def temporary_file_path(self) -> str:
        """Given this, storage on disk renames the file into place instead of copying it."""
        return str(self.name)


@contextmanager
def workbench(making: str) -> Iterator[Path]:
    """A folder for unfinished files. A failure to write inside it names what was being made."""
    try:
        parent = settings.WOLFCAST_HOME / "tmp"
        parent.mkdir(exist_ok=True)
        with TemporaryDirectory(dir=parent) as folder:
            yield Path(folder)
    except OSError as error:
        place = error.filename or settings.WOLFCAST_HOME
        raise WolfcastError(
            f"{making} could not be written: {error.strerror or error} ({place})", "disk"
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
    return store_as(path, name)


def store_as(path: Path, name: str) -> str:
    """Store a finished file in the place of any damaged one of that name."""
    default_storage.delete(name)
    with path.open("rb") as file:
        try:
            return default_storage.save(name, _FinishedFile(file, str(path)))
        except OSError:
            default_storage.delete(name)  # Between two disks it is a copy, which can stop halfway.
            raise


def stored_files(folder: str = "") -> Iterator[str]:
    try:
        folders, files = default_storage.listdir(folder)
    except FileNotFoundError:
        return
    yield from (folder + name for name in files)
    for name in folders:
        yield from stored_files(f"{folder}{name}/")


def copy_out(file: FieldFile, target: Path) -> None:
    """Copy a stored file to this machine's disk. It gets its name there once it is whole."""
    draft = target.with_name(f".{uuid4().hex}.part")
    try:
        with file.storage.open(str(file.name)) as source, draft.open("wb") as copy:
            shutil.copyfileobj(source, copy)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def location_of(file: FieldFile) -> str:
    """Where a person finds a stored file: its path, or its name in object storage."""
    try:
        return file.path
    except NotImplementedError:
        return str(file.name)
