"""Serve a stored file with HTTP Range, which seeking needs and Django's FileResponse lacks."""

import re
from collections.abc import Iterator
from datetime import datetime

from django.db.models.fields.files import FieldFile
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.utils.cache import get_conditional_response
from django.utils.http import http_date

# About two minutes of audio. A player asks for more when it needs it.
PIECE_BYTES = 1024 * 1024
_BLOCK_BYTES = 64 * 1024
_ONE_RANGE = re.compile(r"bytes=([0-9]{0,30})-([0-9]{0,30})", re.IGNORECASE)


def serve_file(
    request: HttpRequest,
    file: FieldFile,
    *,
    content_type: str,
    version: str,
    modified: datetime,
    in_pieces: bool,
) -> HttpResponseBase:
    """`version` changes whenever the content does.

    A browser asks for "the rest of the file" and then reads it as slowly as it plays, which
    holds a connection throughout, and under WSGI a thread; `in_pieces` gives the next piece.
    Download tools take a short answer for the end of the file, so they need it off.
    """
    try:
        size = file.size
    except FileNotFoundError as error:
        raise Http404 from error
    etag, seconds = f'"{version}"', int(modified.timestamp())
    response: HttpResponseBase | None = get_conditional_response(request, etag, seconds)
    if response is None:
        unchanged = request.headers.get("If-Range", etag) in (etag, http_date(seconds))
        header = request.headers.get("Range", "").strip()
        wanted = _byte_range(header, size) if unchanged else None
        if wanted is not None and in_pieces and header.endswith("-"):
            wanted = wanted[:PIECE_BYTES]
        response = _content(request, file, size, wanted, content_type)
    response["ETag"] = etag
    response["Last-Modified"] = http_date(seconds)
    response["Accept-Ranges"] = "bytes"
    response["Cache-Control"] = "no-cache"
    return response


def _byte_range(header: str, size: int) -> range | None:
    """Empty if it lies outside the file. None for several ranges or a malformed one: send all."""
    found = _ONE_RANGE.fullmatch(header)
    if not found or not any(found.groups()):
        return None
    first, last = found.groups()
    if not first:
        return range(max(size - int(last), 0), size)
    if not last:
        return range(int(first), size)
    return range(int(first), min(int(last) + 1, size)) if int(first) <= int(last) else None


def _content(
    request: HttpRequest, file: FieldFile, size: int, wanted: range | None, content_type: str
) -> HttpResponseBase:
    if wanted is not None and not wanted:
        return HttpResponse(status=416, headers={"Content-Range": f"bytes */{size}"})
    part = wanted or range(size)
    response: HttpResponseBase
    if request.method == "HEAD":
        response = HttpResponse(content_type=content_type)
    elif len(part) <= PIECE_BYTES:
        # In one block, so that the server takes it over and the thread is free at once.
        response = HttpResponse(b"".join(_blocks(file, part)), content_type=content_type)
    else:
        response = StreamingHttpResponse(_blocks(file, part), content_type=content_type)
    response["Content-Length"] = len(part)
    if wanted:
        response.status_code = 206
        response["Content-Range"] = f"bytes {part.start}-{part.stop - 1}/{size}"
    return response


def _blocks(file: FieldFile, part: range) -> Iterator[bytes]:
    with file.open("rb"):
        file.seek(part.start)
        for start in part[::_BLOCK_BYTES]:
            yield file.read(min(_BLOCK_BYTES, part.stop - start))
