"""Keep rendered responses, compressed. The caller checks who may see one before it asks."""

import gzip
import hashlib
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.cache import get_conditional_response
from django.utils.translation import get_language

from arena.presentation.spoilers import avoids_spoilers

KEPT_SECONDS = 600
_COUNT_SECONDS = 24 * 3600

T = TypeVar("T")

logger = logging.getLogger(__name__)


@contextmanager
def unless_cache_is_down() -> Iterator[None]:
    """Nothing in the cache is needed to answer, so its outage is not the site's."""
    try:
        yield
    except Exception as error:  # Each backend has errors of its own.
        logger.warning("The cache does not answer: %s", error)


def cached_count(name: str, state: str, count: Callable[[], T]) -> T:
    """Counted again only when `state`, which names all that it depends on, has changed."""
    key = f"{name}:{hashlib.sha256(state.encode()).hexdigest()}"
    kept: T | None = None
    reachable = False
    with unless_cache_is_down():
        kept, reachable = cache.get(key), True
    if kept is None:
        kept = count()
        if reachable:
            with unless_cache_is_down():
                cache.set(key, kept, _COUNT_SECONDS)
    return kept


def cached_response(
    request: HttpRequest, key: str, respond: Callable[[], HttpResponse]
) -> HttpResponseBase:
    """`key` names all that the response depends on, the visitor's own choices aside."""
    key = f"response:{get_language()}:{avoids_spoilers(request)}:{key}"
    kept, reachable = None, False
    with unless_cache_is_down():
        kept, reachable = cache.get(key), True
    if kept is None:
        fresh = respond()
        # Weak, because one tag stands for both encodings.
        etag = f'W/"{hashlib.sha256(fresh.content).hexdigest()[:32]}"'
        # Browsers ask again each time, so that a withdrawal takes effect at once.
        added = {"ETag": etag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding, Cookie"}
        kept = gzip.compress(fresh.content, compresslevel=6), {**fresh.headers, **added}
        if reachable:
            with unless_cache_is_down():
                cache.set(key, kept, KEPT_SECONDS)
    body, headers = kept
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        response = HttpResponse(body, headers={**headers, "Content-Encoding": "gzip"})
    else:
        response = HttpResponse(gzip.decompress(body), headers=headers)
    return get_conditional_response(request, headers["ETag"], response=response) or response
