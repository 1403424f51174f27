"""A form that the desk could not take comes back on a page that holds it, to be sent again.

The page itself carries the values, so this needs neither a login nor the database.
"""

from collections.abc import Callable
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.cache import add_never_cache_headers

from arena.once.marks import TOKENS, showing_of
from arena.presentation.areas import is_for_desk

View = Callable[[HttpRequest], HttpResponse]


def hold_forms(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if not _is_from_the_desk(request):
            return response
        if cause := _cause(request, response):
            return _holding(request, response, cause)
        _confirm(request, response)
        return response

    return middleware


def _is_from_the_desk(request: HttpRequest) -> bool:
    """Another site's form must not come back with a good token."""
    if request.method != "POST" or not is_for_desk(request, besides=("login", "logout")):
        return False
    ours = [f"{request.scheme}://{request.get_host()}", *settings.CSRF_TRUSTED_ORIGINS]
    return request.headers.get("Origin") in ours


def _confirm(request: HttpRequest, response: HttpResponse) -> None:
    """Tells `unconfirmed.js` that its copy of the form is no longer needed."""
    token = showing_of(request)
    if token.isascii() and token.isalnum():
        desk, secure = reverse("admin:index"), request.is_secure()
        response.set_cookie("answered", token[:16], path=desk, secure=secure, samesite="Lax")


def _cause(request: HttpRequest, response: HttpResponse) -> str | None:
    if response.status_code >= 500:
        return "fault" if request.POST and not settings.DEBUG else None
    if response.status_code == 403 and not hasattr(request, "csrf_processing_done"):
        return "token" if request.user.is_staff else "login"
    if urlsplit(response.get("Location", "")).path == reverse("admin:login"):
        return "login"
    return None


def _holding(request: HttpRequest, refusal: HttpResponse, cause: str) -> HttpResponse:
    sent = [(name, value) for name, values in request.POST.lists() for value in values]
    values = [
        (name, value) for name, value in sent if name not in TOKENS and "password" not in name
    ]
    context = {
        "cause": cause,
        "csrf_token": get_token(request),
        "values": [*values, ("first_token", showing_of(request))],
        # Numbers and choices are one word, and mean nothing without their form.
        "texts": dict.fromkeys(v for _name, v in values if " " in v or not v.isascii()),
        "files": [(name, [file.name for file in files]) for name, files in request.FILES.lists()],
    }
    page = render_to_string("desk/held_form.html", context)
    response = HttpResponse(page, status=max(refusal.status_code, 403))
    add_never_cache_headers(response)
    # Django has logged the refusal, a fault with its traceback.
    response._has_been_logged = True  # type: ignore[attr-defined]
    return response
