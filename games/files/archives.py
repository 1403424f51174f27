"""The files of an import: on disk, uploaded, or packed in gzip and zip."""

import gzip
import io
import os
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from games.core.errors import LogError, WolfcastError
from games.files import limits
from games.files.decoding import decode_text, unheard

_ZIP_MARKS = (b"PK\x03\x04", b"PK\x05\x06")
_GZIP_MARK = b"\x1f\x8b"
_UTF8_NAME, _ENCRYPTED = 0x800, 0x1
# zipfile reports damage in many ways.
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError)


class TooLarge(LogError):
    code = "too_large"


class Allowance:
    """How much a file may still unpack to, through all the archives within it."""

    def __init__(self, packed: int) -> None:
        by_ratio = max(limits.FILE_BYTES, packed * limits.ARCHIVE_RATIO)
        self._limit = self._left = min(by_ratio, limits.ARCHIVE_BYTES)
        self._files_left = limits.ARCHIVE_FILES

    @property
    def is_spent(self) -> bool:
        return self._left < 0 or self._files_left < 0

    def spend(self, size: int, files: int = 0) -> None:
        self._left -= size
        self._files_left -= files
        if self._files_left < 0:
            raise LogError(
                f"the archive is over the limit of {limits.ARCHIVE_FILES:,} files", "too_large"
            )
        if self._left < 0:
            limit = self._limit // limits.MEGABYTE
            raise LogError(
                f"the archive unpacks to more than its limit of {limit:,} MB", "too_large"
            )


@dataclass(frozen=True)
class File:
    name: str
    open: Callable[[], IO[bytes]]
    # The file with the given name in the same folder, if there is one.
    beside: Callable[[str], "File | None"]
    # Tells files apart however their paths were typed.
    key: str
    # Found in a folder or an archive, and not named by the user.
    found: bool = False
    depth: int = 0
    allowance: Allowance | None = field(default=None, repr=False)

    @property
    def base_name(self) -> str:
        return PurePosixPath(self.name).name


def on_disk(path: Path, found: bool = False) -> File:
    def beside(name: str) -> File | None:
        other = path.parent / name
        return on_disk(other) if os.access(other, os.F_OK) else None

    return File(str(path), lambda: path.open("rb"), beside, os.path.realpath(path), found)


def is_folder(path: Path) -> bool:
    """False also where the path cannot be looked at: opening it then gives the reason."""
    return os.access(path, os.F_OK) and path.is_dir()


def in_folder(folder: Path, on_error: Callable[[OSError], None]) -> Iterator[File]:
    for parent, folders, names in os.walk(folder, onerror=on_error):
        folders[:] = sorted(name for name in folders if not _is_hidden(name))
        for name in sorted(names):
            if not _is_hidden(name) and (path := Path(parent, name)).is_file():
                yield on_disk(path, found=True)


def in_memory(contents: Mapping[str, bytes]) -> list[File]:
    files: dict[str, File] = {}
    for name, data in contents.items():
        files[name] = File(name, partial(io.BytesIO, data), partial(_beside, files, name), name)
    return list(files.values())


@contextmanager
def unpacked(file: File) -> Iterator[bytes | list[File]]:
    """The file's content, or the files in it, which can be read while the context lasts."""
    with _reading():
        stream = file.open()
    with stream:
        with _reading():
            content = _unpack(file, stream)
        yield content


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except (OSError, *_DAMAGE) as error:
        if isinstance(error, OSError) and error.strerror:
            raise LogError(f"cannot be read: {error.strerror}") from error
        raise LogError(
            f"the archive is cut off or damaged ({str(error)[:200]})", "damaged"
        ) from error


def _unpack(file: File, stream: IO[bytes]) -> bytes | list[File]:
    # Only a file on disk is opened in place: seeking in a packed one unpacks it again each time.
    if file.depth or not stream.seekable():
        stream = io.BytesIO(_within_limit(stream))
    size = stream.seek(0, os.SEEK_END)
    stream.seek(0)
    mark = stream.read(4)
    stream.seek(0)
    if not mark.startswith((_GZIP_MARK, *_ZIP_MARKS)):
        _check_size(size)
        return _within_limit(stream)
    if file.depth == limits.ARCHIVE_DEPTH:
        raise LogError(
            f"archives are nested deeper than the limit of {limits.ARCHIVE_DEPTH}", "too_large"
        )
    allowance = file.allowance or Allowance(size)
    if mark in _ZIP_MARKS:
        return _members(file, zipfile.ZipFile(stream), allowance)
    with gzip.GzipFile(fileobj=stream) as packed:
        data = packed.read(limits.FILE_BYTES + 1)
    if file.depth:
        allowance.spend(len(data))
    _check_size(len(data))
    return _unpack(replace(file, depth=file.depth + 1, allowance=allowance), io.BytesIO(data))


def _within_limit(stream: IO[bytes]) -> bytes:
    data = bytearray()
    while chunk := stream.read(limits.MEGABYTE):
        data += chunk
        _check_size(len(data))
    return bytes(data)


def _check_size(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise TooLarge(f"the file is over the limit of {limits.FILE_BYTES // limits.MEGABYTE} MB")


def _members(file: File, archive: zipfile.ZipFile, allowance: Allowance) -> list[File]:
    entries = archive.infolist()
    # zipfile stops at the size that an entry declares, so a false size gains nothing.
    allowance.spend(sum(entry.file_size for entry in entries), len(entries))
    members = []
    by_name: dict[str, File] = {}
    for entry in entries:
        path = _entry_name(entry).replace("\\", "/")
        if path.endswith("/") or any(map(_is_hidden, PurePosixPath(path).parts)):
            continue
        name = f"{file.name}/{path}"
        opener, beside = partial(_open_entry, archive, entry), partial(_beside, by_name, name)
        key = f"{file.key}/{path}"
        by_name[name] = File(name, opener, beside, key, True, file.depth + 1, allowance)
        members.append(by_name[name])
    return sorted(members, key=lambda member: member.name)


def _open_entry(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> IO[bytes]:
    if entry.flag_bits & _ENCRYPTED:
        raise LogError("the file has a password: unpack the archive first", "archive_closed")
    # zipfile unpacks the other methods without a bound.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise LogError(
            "the file is packed by a method other than deflate: unpack it first", "archive_closed"
        )
    _check_size(entry.file_size)
    return archive.open(entry)


def _entry_name(entry: zipfile.ZipInfo) -> str:
    """Windows and macOS write names in their own encoding, which zipfile takes for cp437."""
    if entry.flag_bits & _UTF8_NAME:
        return entry.filename
    try:
        return decode_text(entry.filename.encode("cp437"), entry.filename, unheard)
    except (WolfcastError, UnicodeError):
        return entry.filename


def _beside(files: Mapping[str, File], own: str, name: str) -> File | None:
    folder, slash, _ = own.rpartition("/")
    return files.get(folder + slash + name)


def _is_hidden(name: str) -> bool:
    return name == "__MACOSX" or (name.startswith(".") and name != "..")
