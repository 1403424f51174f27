"""Which part of the site a request is for."""

from collections.abc import Collection

from django.http import HttpRequest


def is_for_api(request: HttpRequest) -> bool:
    """By its path, since an address that matches no route is answered in JSON too."""
    return request.path.startswith("/api/")


def is_for_desk(request: HttpRequest, *, besides: Collection[str] = ()) -> bool:
    """`besides` names routes that do not count."""
    route = request.resolver_match
    return route is not None and route.app_name == "admin" and route.url_name not in besides
