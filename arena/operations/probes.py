"""`/healthz` and `/readyz`. Middleware, because a probe knows neither our host name nor HTTPS."""

import logging
from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase, JsonResponse

from arena.operations import health

logger = logging.getLogger(__name__)

View = Callable[[HttpRequest], HttpResponseBase]


def answer_probes(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.path == "/healthz":
            return _answer({})
        if request.path == "/readyz":
            return _answer(_readiness())
        return get_response(request)

    return middleware


def _readiness() -> dict[str, bool]:
    """Pages need only the database. They need no broker: a lost job is sent again."""
    checks = {}
    for name, ok, detail in (health.database(), health.cache()):
        checks[name] = ok
        if not ok:
            logger.warning("Not ready: %s", detail)  # The detail names hosts, so it stays here.
    return checks


def _answer(checks: dict[str, bool]) -> JsonResponse:
    ok = checks.get("database", True)
    return JsonResponse(
        {"ok": ok, **checks}, status=200 if ok else 503, headers={"Cache-Control": "no-store"}
    )
