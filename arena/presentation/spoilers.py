"""A visitor's choice to have roles and results kept back."""

from django.http import HttpRequest

COOKIE = "spoilers"


def avoids_spoilers(request: HttpRequest) -> bool:
    return request.COOKIES.get(COOKIE) == "off"


def context(request: HttpRequest) -> dict[str, bool]:
    return {"no_spoilers": avoids_spoilers(request)}
