"""Rate limits. DRF's own throttles rewrite a list, and so lose requests that come at once."""

import time
from contextlib import suppress
from dataclasses import dataclass

from django.core.cache import cache

from arena.presentation.caching import unless_cache_is_down

WINDOW_SECONDS = 60


@dataclass(frozen=True, slots=True)
class Usage:
    limit: int
    used: int
    resets_at: int
    seconds_left: int

    @property
    def exceeded(self) -> bool:
        return self.used > self.limit

    def headers(self) -> dict[str, int]:
        return {
            "X-RateLimit-Limit": self.limit,
            "X-RateLimit-Remaining": max(0, self.limit - self.used),
            "X-RateLimit-Reset": self.resets_at,
            **({"Retry-After": self.seconds_left} if self.exceeded else {}),
        }


def count_request(caller: str, limit: int) -> Usage:
    now = int(time.time())
    resets_at = now - now % WINDOW_SECONDS + WINDOW_SECONDS
    counter = f"api-rate:{caller}:{resets_at}"
    used = 1
    with unless_cache_is_down(), suppress(ValueError):  # The cache may drop it in between.
        cache.add(counter, 0, 2 * WINDOW_SECONDS)
        used = cache.incr(counter)
    return Usage(limit, used, resets_at, resets_at - now)
