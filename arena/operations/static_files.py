"""Static files, compressed at first use. WhiteNoise alone would need `collectstatic` for that."""

import gzip
from functools import lru_cache
from pathlib import Path
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.cache import patch_vary_headers
from whitenoise.middleware import WhiteNoiseMiddleware

_TEXT = (".css", ".js", ".svg", ".json", ".map")


class CompressingWhiteNoise(WhiteNoiseMiddleware):  # type: ignore[misc]
    @staticmethod
    def serve(static_file: Any, request: HttpRequest) -> HttpResponseBase:
        plain: HttpResponseBase = WhiteNoiseMiddleware.serve(static_file, request)
        if not request.path_info.endswith(_TEXT):
            return plain
        patch_vary_headers(plain, ["Accept-Encoding"])
        file = getattr(plain, "file_to_stream", None)
        wanted = "gzip" in request.headers.get("Accept-Encoding", "")
        if not (wanted and file and plain.status_code == 200) or "Content-Encoding" in plain:
            return plain
        file.close()
        body = _compressed(file.name, plain["ETag"])
        changed = {"Content-Encoding": "gzip", "Content-Length": str(len(body))}
        return HttpResponse(body, headers={**plain.headers, **changed})


@lru_cache(512)
def _compressed(path: str, version: str) -> bytes:
    return gzip.compress(Path(path).read_bytes(), mtime=0)
