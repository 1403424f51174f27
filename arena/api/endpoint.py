"""What every endpoint does: keys, rate limits, parameters, ETags and errors."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar

from django.conf import settings
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils import translation
from django.utils.cache import get_conditional_response, patch_vary_headers, set_response_etag
from pydantic import BaseModel
from rest_framework.exceptions import MethodNotAllowed
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.views import APIView

from arena.api.limits import count_request
from arena.api.parameters import Parameters, write_cursor
from arena.partners.keys import use_key
from arena.partners.models import ApiKey
from arena.presentation.client_address import client_address
from arena.presentation.problems import Refusal
from arena.presentation.resources import Page
from arena.publishing.queries import public_url
from games.core.records import printable

T = TypeVar("T")
M = TypeVar("M", bound=Model)


class Endpoint(APIView):
    scope = "read"
    query: type[Parameters] = Parameters

    # Keys are read in `initial`. The desk's sessions mean nothing here.
    authentication_classes = ()
    permission_classes = ()
    renderer_classes = (JSONRenderer,)
    http_method_names = ["get", "head", "post", "options"]
    key: ApiKey | None = None

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        with translation.override("en"):
            return super().dispatch(request, *args, **kwargs)

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        credentials = request.headers.get("Authorization", "").split()
        if len(credentials) == 2 and credentials[0].lower() == "bearer":
            self.key = use_key(credentials[1])
        self._limit_rate()
        if credentials and self.key is None:
            raise Refusal(
                "invalid_key", "The key is unknown or revoked, or not sent as `Bearer KEY`."
            )
        if self.key is None and (self.scope != "read" or not settings.WOLFCAST_API_ANONYMOUS_RATE):
            raise Refusal("key_required", "Send a key, as `Authorization: Bearer KEY`.")
        if self.key and not self.key.has_scope(self.scope):
            raise Refusal("missing_scope", f"This key lacks the scope `{self.scope}`.")
        if any(printable(value) != value for value in kwargs.values()):
            raise Refusal("not_found", "No id holds such characters.")
        if request.method in self.allowed_methods:
            query = Parameters if request.method == "POST" else self.query
            self.parameters = query.read(request.query_params)

    @cached_property
    def partner_id(self) -> int:
        assert self.key
        return self.key.partner_id

    def _limit_rate(self) -> None:
        if self.key:
            caller, limit = f"key:{self.key.pk}", self.key.rate_limit
        elif limit := settings.WOLFCAST_API_ANONYMOUS_RATE:
            caller = f"address:{client_address(self.request)}"
        else:
            return
        self.headers |= count_request(caller, limit)
        if wait := self.headers.get("Retry-After"):
            detail = f"The limit is {limit} requests a minute. Wait {wait} s."
            raise Refusal("rate_limited", detail + ("" if self.key else " A key allows more."))

    def options(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        return HttpResponse(status=204)

    def handle_exception(self, exc: Exception) -> Any:
        if isinstance(exc, MethodNotAllowed):
            allowed = ", ".join(self.allowed_methods)
            exc = Refusal("method_not_allowed", f"This address takes {allowed}.")
        if isinstance(exc, Refusal):
            return exc.response()
        raise exc

    def finalize_response(self, request: Request, response: Any, *args: Any, **kwargs: Any) -> Any:
        if request.method in ("GET", "HEAD") and response.status_code in (200, 304):
            # Clients ask again each time, so that a withdrawal takes effect at once.
            response["Cache-Control"] = "private, no-cache"
            if not response.has_header("ETag"):
                set_response_etag(response)
                response = get_conditional_response(request, response["ETag"], response=response)
        patch_vary_headers(response, ["Authorization"])
        return super().finalize_response(request, response, *args, **kwargs)

    def cut_page(
        self, rows: QuerySet[M], kind: str, place_after: Callable[[M], object]
    ) -> tuple[list[M], dict[str, Any]]:
        """The rows of one page, and the fields that lead to the next."""
        limit = self.parameters["limit"]
        found = list(rows[: limit + 1])
        has_more = len(found) > limit
        cursor = write_cursor(kind, place_after(found[limit - 1])) if has_more else None
        return found[:limit], {"has_more": has_more, "next_cursor": cursor}

    def page_response(self, page: Page[Any]) -> HttpResponse:
        response = json_response(page)
        if page.has_more and page.next_cursor:
            query = self.request.query_params.copy()
            query["cursor"] = page.next_cursor
            path = self.request.get_full_path().partition("?")[0]
            response["Link"] = f'<{public_url(path)}?{query.urlencode()}>; rel="next"'
        return response


def json_response(resource: BaseModel, status: int = 200) -> HttpResponse:
    return HttpResponse(resource.model_dump_json(), "application/json", status)


def found(thing: T | None, what: str) -> T:
    if thing is None:
        raise Refusal("not_found", f"There is no {what} with this id.")
    return thing
