"""Generated files in an S3-compatible bucket."""

import io
import os
from typing import Any
from urllib.request import getproxies

from botocore.config import Config  # type: ignore[import-untyped]
from django.core.files import File
from storages.backends.s3 import S3Storage

_READ_AHEAD_BYTES = 1024 * 1024
_CONNECTIONS = 32  # Enough for all the threads of a web process.


class ObjectStore(S3Storage):  # type: ignore[misc]
    """Reads by ranges. Its base would download an hour of audio for each seek in it."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.client_config: Config = self.client_config.merge(Config(**_client_options()))

    def _open(self, name: str, mode: str = "rb") -> File[bytes]:
        if mode != "rb":
            raise ValueError("a stored file is written whole, with save()")
        reader = _RangeReader(self.bucket.Object(self._normalize_name(name)), self.size(name))
        return File(io.BufferedReader(reader, _READ_AHEAD_BYTES), name)


def _client_options() -> dict[str, Any]:
    options: dict[str, Any] = {"max_pool_connections": _CONNECTIONS}
    # Amazon's checksums come in a trailer, which Aliyun OSS and other stores refuse.
    is_elsewhere = os.environ.get("AWS_ENDPOINT_URL") or os.environ.get("AWS_ENDPOINT_URL_S3")
    if is_elsewhere and not os.environ.get("AWS_REQUEST_CHECKSUM_CALCULATION"):
        options["request_checksum_calculation"] = "when_required"
        options["response_checksum_validation"] = "when_required"
    # boto3 cannot speak SOCKS, and would take such a proxy for an HTTP one.
    if any(getproxies().get(scheme, "").startswith("socks") for scheme in ("http", "https")):
        options["proxies"] = {}
    return options


class _RangeReader(io.RawIOBase):
    def __init__(self, stored: Any, size: int) -> None:
        self._stored, self._size, self._position = stored, size, 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        origins = {os.SEEK_SET: 0, os.SEEK_CUR: self._position, os.SEEK_END: self._size}
        self._position = origins[whence] + offset
        return self._position

    def readinto(self, buffer: Any) -> int:
        data = self._fetch(len(buffer))
        buffer[: len(data)] = data
        return len(data)

    def readall(self) -> bytes:
        return self._fetch(self._size)

    def _fetch(self, length: int) -> bytes:
        end = min(self._position + length, self._size)
        if end <= self._position:
            return b""
        data: bytes = self._stored.get(Range=f"bytes={self._position}-{end - 1}")["Body"].read()
        self._position += len(data)
        return data
