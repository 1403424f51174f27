"""Errors as problem+json (RFC 9457), whether the API or Django itself raises them."""

from collections.abc import Callable, Mapping
from http import HTTPStatus
from typing import Literal

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from pydantic import BaseModel, Field

from arena.presentation.areas import is_for_api

CONTENT_TYPE = "application/problem+json"
PREFIX = "/api/v1/"

Code = Literal[
    "invalid_request",
    "key_required",
    "invalid_key",
    "missing_scope",
    "not_found",
    "method_not_allowed",
    "idempotency_key_reused",
    "precondition_failed",
    "too_large",
    "invalid_log",
    "rate_limited",
    "server_error",
]
_STATUSES: dict[Code, int] = {
    "invalid_request": 400,
    "key_required": 401,
    "invalid_key": 401,
    "missing_scope": 403,
    "not_found": 404,
    "method_not_allowed": 405,
    "idempotency_key_reused": 409,
    "precondition_failed": 412,
    "too_large": 413,
    "invalid_log": 422,
    "rate_limited": 429,
    "server_error": 500,
}


class ParameterError(BaseModel):
    parameter: str
    detail: str


class Problem(BaseModel):
    """What went wrong (RFC 9457). Branch on `code`; `detail` is for people, and may change."""

    type: str
    title: str
    status: int
    code: Code
    detail: str
    errors: list[ParameterError] = Field(description="One for each parameter at fault.")


class Refusal(Exception):
    def __init__(self, code: Code, detail: str, errors: Mapping[str, str] | None = None) -> None:
        super().__init__(detail)
        self.code, self.detail, self.errors = code, detail, errors or {}

    @classmethod
    def of_parameters(cls, errors: Mapping[str, str]) -> "Refusal":
        detail = " ".join(f"{name}: {error}" for name, error in errors.items())
        return cls("invalid_request", detail, errors)

    def response(self, status: int | None = None) -> HttpResponse:
        status = status or _STATUSES[self.code]
        problem = Problem(
            type="about:blank",
            title=HTTPStatus(status).phrase,
            status=status,
            code=self.code,
            detail=self.detail,
            errors=[ParameterError(parameter=k, detail=v) for k, v in self.errors.items()],
        )
        headers = {"Cache-Control": "no-store"}
        if status == HTTPStatus.UNAUTHORIZED:
            headers["WWW-Authenticate"] = 'Bearer realm="Wolfcast"'
        return HttpResponse(problem.model_dump_json(), CONTENT_TYPE, status, headers=headers)


_BAD_REQUEST = Refusal("invalid_request", "The request cannot be understood.")
_SERVER_ERROR = Refusal("server_error", "Something went wrong on our side. Try again later.")
_FROM_DJANGO = {
    404: Refusal("not_found", f"There is no such address. {PREFIX}docs/ lists them."),
    405: Refusal("method_not_allowed", "This address does not take that method."),
    412: Refusal("precondition_failed", "A condition in the request's headers does not hold."),
}


def answer_with_problems(
    get_response: Callable[[HttpRequest], HttpResponseBase],
) -> Callable[[HttpRequest], HttpResponseBase]:
    """Middleware that replaces the site's error pages at the API's addresses."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        status = response.status_code
        if not is_for_api(request):
            return response
        if response.get("Content-Type") in ("application/json", CONTENT_TYPE):
            del response["Content-Language"]  # Django gives the caller's, which the data ignores.
        if status == HTTPStatus.MOVED_PERMANENTLY:
            # For a missing last slash. After a 301, clients turn a POST into a GET.
            response.status_code = HTTPStatus.PERMANENT_REDIRECT.value
        if status < 400 or response.get("Content-Type") == CONTENT_TYPE:
            return response
        refusal = _FROM_DJANGO.get(status, _BAD_REQUEST if status < 500 else _SERVER_ERROR)
        problem = refusal.response(status)
        for header, value in response.items():
            if not header.lower().startswith("content-"):
                problem.headers.setdefault(header, value)
        # Django has logged it, with its traceback.
        problem._has_been_logged = True  # type: ignore[attr-defined]
        return problem

    return middleware
