"""Where a newcomer starts: the index, the schema and the page that shows it."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from arena.api.schema import openapi_document
from arena.presentation.caching import cached_response
from arena.publishing.queries import url_of

_STARTS = ("docs", "schema", "matches", "changes", "models", "leaderboard", "tournaments")


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    names = (*_STARTS, "games", "debate-report", "submissions")
    return JsonResponse({f"{name.replace('-', '_')}_url": url_of(f"api:{name}") for name in names})


@require_safe
def schema(request: HttpRequest) -> HttpResponseBase:
    return cached_response(request, "api-schema", lambda: JsonResponse(openapi_document()))


@require_safe
def docs(request: HttpRequest) -> HttpResponse:
    return render(request, "api/docs.html")
