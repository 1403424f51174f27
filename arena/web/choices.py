"""What a visitor chooses once: a language, and whether to be shown spoilers."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from arena.presentation import spoilers

YEAR_SECONDS = 365 * 24 * 3600


@require_safe
@never_cache
def choose_language(request: HttpRequest, code: str) -> HttpResponse:
    """A link, because Django's own view needs a CSRF token, and then no page could be cached."""
    if code not in dict(settings.LANGUAGES):
        raise Http404
    return _back_with(request, settings.LANGUAGE_COOKIE_NAME, code)


@require_safe
@never_cache
def choose_spoilers(request: HttpRequest, choice: str) -> HttpResponse:
    return _back_with(request, spoilers.COOKIE, choice, without=("view",))


def _back_with(
    request: HttpRequest, cookie: str, value: str, without: tuple[str, ...] = ()
) -> HttpResponse:
    """`without` names the parameters of the page's address that would overrule the choice."""
    back = request.headers.get("Referer", "")
    if not url_has_allowed_host_and_scheme(back, {request.get_host()}):
        back = reverse("home")
    parts = urlsplit(back)
    query = "&".join(p for p in parts.query.split("&") if p.partition("=")[0] not in without)
    response = HttpResponseRedirect(parts._replace(query=query).geturl())
    response.set_cookie(cookie, value, max_age=YEAR_SECONDS, samesite="Lax")
    return response
