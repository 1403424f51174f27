"""Keep rendered responses, compressed. The caller checks who may see one before it asks."""

import gzip
import hashlib
from collections.abc import Callable

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.utils.cache import get_conditional_response
from django.utils.translation import get_language

KEPT_SECONDS = 600


def cached_response(
    request: HttpRequest, key: str, respond: Callable[[], HttpResponse]
) -> HttpResponseBase:
    """`key` names all that the response depends on, the visitor's language aside."""
    key = f"response:{get_language()}:{key}"
    kept = cache.get(key)
    if kept is None:
        fresh = respond()
        # Weak, because one tag stands for both encodings.
        etag = f'W/"{hashlib.sha256(fresh.content).hexdigest()[:32]}"'
        # Browsers ask again each time, so that a withdrawal takes effect at once.
        added = {"ETag": etag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding, Cookie"}
        kept = gzip.compress(fresh.content, compresslevel=6), {**fresh.headers, **added}
        cache.set(key, kept, KEPT_SECONDS)
    body, headers = kept
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        response = HttpResponse(body, headers={**headers, "Content-Encoding": "gzip"})
    else:
        response = HttpResponse(gzip.decompress(body), headers=headers)
    return get_conditional_response(request, headers["ETag"], response=response) or response
