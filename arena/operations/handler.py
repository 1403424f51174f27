"""Answers requests over ASGI so that no thread ever waits for a visitor's network.

The event loop takes in a request and hands out its answer, however slowly. Between the two, a few
threads run the middleware and the view as a WSGI server would. Django's own handler starts a
thread, and so a database connection, for each request, and reads a whole file into memory.
"""

import asyncio
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from io import SEEK_END, BytesIO
from typing import IO, Any

from django.core import signals
from django.core.exceptions import RequestAborted, RequestDataTooBig
from django.core.handlers.asgi import ASGIHandler, ASGIRequest, get_script_prefix
from django.http import FileResponse, HttpResponseBase, StreamingHttpResponse
from django.urls import set_script_prefix

from arena.presentation.problems import Refusal
from games.files.limits import FILE_BYTES, MEGABYTE

# Each keeps a database connection.
VIEW_THREADS = 8
# Apart from those, so that downloads from a slow bucket delay no page.
READER_THREADS = 16
# Above every view's own limit. A body waits on disk before anyone asks who sent it.
BODY_BYTES = 2 * FILE_BYTES
_BLOCK_BYTES = 64 * 1024

Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]


class PooledHandler(ASGIHandler):
    chunk_size = sys.maxsize  # What is in memory already goes to the server in one message.

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._views = ThreadPoolExecutor(VIEW_THREADS, "view")
        self._readers = ThreadPoolExecutor(READER_THREADS, "reader")

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            raise ValueError(f"only HTTP is served, not {scope['type']}")
        response = await self._respond(scope, receive)
        if isinstance(response, StreamingHttpResponse):
            await self._stream(response, receive, send)
        else:
            await self.send_response(response, send)

    async def _respond(self, scope: dict[str, Any], receive: Receive) -> HttpResponseBase:
        try:
            # No view reads the body of these, and asking for it would slow every page.
            is_bare = scope["method"] in ("GET", "HEAD")
            body = BytesIO() if is_bare else await self.read_body(_limited(scope, receive))
        except RequestAborted:
            # Only a visitor who has stalled is still there to read this.
            return Refusal("invalid_request", "The rest of the request never came.").response(408)
        except RequestDataTooBig:
            detail = f"The request is over the limit of {BODY_BYTES // MEGABYTE} MB."
            return Refusal("too_large", detail).response()
        with body:
            return await asyncio.wrap_future(self._views.submit(self._answer, scope, body))

    def _answer(self, scope: dict[str, Any], body: IO[bytes]) -> HttpResponseBase:
        set_script_prefix(get_script_prefix(scope))
        signals.request_started.send(sender=type(self), scope=scope)
        request, response = self.create_request(scope, body)
        if request is not None:
            # Views check their limits against this header, which a chunked request lacks.
            if size := body.seek(0, SEEK_END):
                request.META["CONTENT_LENGTH"] = str(size)
            body.seek(0)
            response = self.get_response(request)
        assert response is not None
        if isinstance(response, FileResponse):
            response.block_size = _BLOCK_BYTES
        if not response.streaming:
            response.close()
        return response

    async def _stream(self, response: StreamingHttpResponse, receive: Receive, send: Send) -> None:
        """A block is read when the server has taken the one before, until the visitor leaves."""
        blocks: Iterator[bytes] = iter(response)
        left = asyncio.create_task(_until_disconnect(receive))

        async def read() -> AsyncIterator[bytes]:
            while not left.done():
                block = await asyncio.wrap_future(self._readers.submit(next, blocks, None))
                if block is None:
                    return
                yield block

        response.streaming_content = read()
        try:
            await self.send_response(response, send)
        finally:
            left.cancel()
            self._readers.submit(response.close)


async def _until_disconnect(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


def _limited(scope: Mapping[str, Any], receive: Receive) -> Receive:
    """Gives up on a body that is too large, or whose sender has gone silent."""
    declared = dict(scope["headers"]).get(b"content-length", b"")
    if declared.isdigit() and int(declared) > BODY_BYTES:
        raise RequestDataTooBig
    size = 0

    async def limited() -> Message:
        nonlocal size
        try:
            async with asyncio.timeout(ASGIRequest.body_receive_timeout):
                message = await receive()
        except TimeoutError:
            return {"type": "http.disconnect"}
        size += len(message.get("body", b""))
        if size > BODY_BYTES:
            raise RequestDataTooBig
        return message

    return limited
