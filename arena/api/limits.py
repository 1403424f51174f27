"""Rate limits. DRF's own throttles rewrite a list, and so lose requests that come at once."""

import time
from contextlib import suppress

from django.core.cache import cache

from arena.presentation.caching import unless_cache_is_down

WINDOW_SECONDS = 60


def count_request(caller: str, limit: int) -> dict[str, str]:
    """The headers that state the caller's usage. With `Retry-After`, it is over the limit."""
    now = int(time.time())
    resets_at = now - now % WINDOW_SECONDS + WINDOW_SECONDS
    counter = f"api-rate:{caller}:{resets_at}"
    used = 1
    with unless_cache_is_down(), suppress(ValueError):  # The cache may drop it in between.
        cache.add(counter, 0, 2 * WINDOW_SECONDS)
        used = cache.incr(counter)
    return {
        "X-RateLimit-Limit": str(limit),
        "X-RateLimit-Remaining": str(max(0, limit - used)),
        "X-RateLimit-Reset": str(resets_at),
        **({"Retry-After": str(resets_at - now)} if used > limit else {}),
    }
