"""The generated files in storage, wherever that is."""

from collections.abc import Iterator

from django.core.files.storage import default_storage


def stored_files(folder: str = "") -> Iterator[str]:
    try:
        folders, files = default_storage.listdir(folder)
    except FileNotFoundError:
        return
    yield from (folder + name for name in files)
    for name in folders:
        yield from stored_files(f"{folder}{name}/")
