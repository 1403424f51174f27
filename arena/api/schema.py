"""The OpenAPI document. Operations declare their own part, and what all share is added here."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from django.utils import translation
from drf_spectacular.extensions import OpenApiSerializerExtension
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import ResolvedComponent
from drf_spectacular.utils import extend_schema
from pydantic import BaseModel

from arena.presentation.problems import CONTENT_TYPE, Problem
from games.debate.log import DebateLog

F = TypeVar("F", bound=Callable[..., Any])
Json = dict[str, Any]

_DESCRIPTION = """\
Published games of Werewolf between language models: their stories, audio, logs and scores.

- **Keys.** Read without one at a low rate. Send a key as `Authorization: Bearer KEY`.
- **Debates** are matches too, but only for those who ask: see the parameter `kind`.
- **Lists** give `data`, `has_more` and `next_cursor`; pass that as `cursor` to go on.
- **Caching.** Send an `ETag` back as `If-None-Match`, and get 304 if nothing has changed.
- **Errors** are `application/problem+json`, with a `code` to branch on.
- **Version 1 only grows.** Expect new fields, and new values in enumerations.
- **Text is plain text**, much of it written by models. Escape it before you show it.
"""
_TAGS = {
    "matches": "Published games, and their parts.",
    "changes": "Stay in step with what is published and withdrawn.",
    "models": "Those who play.",
    "leaderboard": "Ratings, with their uncertainty.",
    "games": "The games behind each figure, and their plain records.",
    "debate-report": "What the debates show, and the debates behind each figure.",
    "tournaments": "Series of games with a leaderboard of their own.",
    "submissions": "Send your own logs. These need a key with the scope `write`.",
}
_REFUSALS = {
    400: "A parameter is wrong or unknown.",
    401: "The key is missing, unknown or revoked.",
    403: "The key lacks the scope.",
    404: "There is no such thing, or it is not yours to see.",
    409: "The `Idempotency-Key` was used for another log.",
    413: "The request is too large.",
    422: "The log cannot be read, or breaks the rules. `detail` says where.",
    429: "The rate limit is used up. Wait for `Retry-After` seconds.",
}


def _header(description: str, kind: str = "integer") -> Json:
    return {"description": description, "schema": {"type": kind}}


_HEADERS = {
    "X-RateLimit-Limit": _header("Requests allowed in a minute."),
    "X-RateLimit-Remaining": _header("Requests left in this minute."),
    "X-RateLimit-Reset": _header("When the next minute starts, in Unix time."),
    "Retry-After": _header("Seconds to wait."),
    "ETag": _header("Send it back as `If-None-Match`.", "string"),
    "Link": _header('The next page, as `rel="next"`, if there is one.', "string"),
}
_RATE_HEADERS = [name for name in _HEADERS if name.startswith("X-RateLimit")]


def operation(
    name: str,
    summary: str,
    result: type[BaseModel],
    *,
    status: int = 200,
    refusals: Sequence[int] = (),
    **more: Any,
) -> Callable[[F], F]:
    responses: dict[Any, Any] = {(status, "application/json"): result}
    responses |= {(code, CONTENT_TYPE): Problem for code in (400, 401, 403, *refusals, 429)}
    return extend_schema(operation_id=name, summary=summary, responses=responses, **more)


class EndpointSchema(AutoSchema):
    """Reads the `query` and `scope` of an Endpoint."""

    def get_override_parameters(self) -> list[Any]:
        query = self.view.query  # type: ignore[attr-defined]
        return [query] if self.method == "GET" and query().fields else []

    def get_auth(self) -> list[Any]:
        scope = self.view.scope  # type: ignore[attr-defined]
        return [{"key": [scope]}, *([{}] if scope == "read" else [])]


class DebateLogSchema(OpenApiSerializerExtension):  # type: ignore[no-untyped-call]
    """Its parts get a prefix, since `Player`, `Quote` and others name Werewolf's already."""

    target_class, priority = DebateLog, 1

    def map_serializer(self, auto_schema: AutoSchema, direction: str) -> Json:
        schema = DebateLog.model_json_schema(
            ref_template="#/components/schemas/Debate{model}", mode="serialization"
        )
        for name, part in schema.pop("$defs").items():
            named = f"Debate{name}"
            component = ResolvedComponent(named, "schemas", part, named)  # type: ignore[no-untyped-call]
            auto_schema.registry.register_on_missing(component)
        return schema

    def get_name(self, auto_schema: AutoSchema, direction: str) -> str:
        return "DebateLog"


def openapi_document() -> Json:
    with translation.override("en"):
        document: Json = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
    document["info"]["description"] = _DESCRIPTION
    document["tags"] = [{"name": name, "description": text} for name, text in _TAGS.items()]
    document["components"] |= {
        "securitySchemes": {"key": {"type": "http", "scheme": "bearer"}},
        "headers": _HEADERS,
    }
    document["webhooks"] = {"change": {"post": _webhook()}}
    for path, operations in document["paths"].items():
        for method, described in operations.items():
            _complete(described, reads=method == "get", by_id="{" in path)
    for component in document["components"]["schemas"].values():
        for field in component.get("properties", {}).values():
            field.pop("title", None)  # Client generators would make a type of each.
    return document


def _complete(described: Json, *, reads: bool, by_id: bool) -> None:
    responses = described["responses"]
    if by_id:
        responses["404"] = {"content": responses["400"]["content"]}
    for status, response in responses.items():
        response["description"] = _REFUSALS.get(int(status), "Done." if reads else "Accepted.")
    _add_headers(responses["200" if reads else "202"], _RATE_HEADERS)
    _add_headers(responses["429"], [*_RATE_HEADERS, "Retry-After"])
    if reads:
        paged = any(parameter["name"] == "cursor" for parameter in described.get("parameters", ()))
        _add_headers(responses["200"], ["ETag", "Link"] if paged else ["ETag"])
        responses["304"] = {"description": "It still has the `ETag` sent in `If-None-Match`."}
    else:
        described["requestBody"]["required"] = True
    described["responses"] = dict(sorted(responses.items()))


def _add_headers(response: Json, names: Sequence[str]) -> None:
    headers = response.setdefault("headers", {})
    headers |= {name: {"$ref": f"#/components/headers/{name}"} for name in names}


def _webhook() -> Json:
    body = {"application/json": {"schema": {"$ref": "#/components/schemas/Change"}}}
    return {
        "operationId": "receiveChange",
        "summary": "A match was published, updated or withdrawn",
        "description": "Signed as Standard Webhooks. It may come twice, or out of order.",
        "parameters": [
            {"name": name, "in": "header", "required": True, "schema": {"type": "string"}}
            for name in ("webhook-id", "webhook-timestamp", "webhook-signature")
        ],
        "requestBody": {"required": True, "content": body},
        "responses": {
            "2XX": {"description": "Received. Any other answer is tried again for three days."},
            "410": {"description": "Switches the webhook off."},
        },
    }
