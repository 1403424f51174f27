"""The form of request that each model accepts, learned from what its provider rejects."""

from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Any

from games.llm.keys import key_for
from games.llm.library import listing, provider_of
from games.llm.limits import (
    FEWEST_TOKENS,
    MAX_TOKENS,
    MOST_TOKENS,
    is_ollama,
    ollama_context,
    own_limit,
)
from games.llm.messages import (
    Dropped,
    Endpoint,
    NotStreamed,
    PromptTooLong,
    ProviderFault,
    Rejected,
    ReplyFormat,
    Request,
)

_LOOSER: dict[ReplyFormat, ReplyFormat] = {"schema": "json", "json": "plain"}


@dataclass(frozen=True, slots=True)
class Manner:
    reply_format: ReplyFormat = "schema"
    streamed: bool = False
    # Whether a stream is asked to end with the provider's count of tokens.
    with_usage: bool = True
    limit_name: str = "max_tokens"
    # The longest reply that the provider allows.
    ceiling: int = MOST_TOKENS
    # The largest context that Ollama was asked for.
    context: int = 0
    # Whether the last call passed only in a looser format, for a reason that was not given.
    doubted: bool = False
    # Whether the user has been told that the server counts too few tokens.
    miscounts: bool = False


_known: dict[tuple[str, str], Manner] = {}


def manner_of(endpoint: Endpoint) -> Manner:
    # LiteLLM would send a schema even to a model that it lists as unable to take one.
    unable = listing(endpoint.model).get("supports_response_schema") is False
    return _known.get((endpoint.model, endpoint.base_url), Manner("json" if unable else "schema"))


def remember(endpoint: Endpoint, manner: Manner) -> None:
    _known[endpoint.model, endpoint.base_url] = manner


def forget(endpoint: Endpoint) -> None:
    _known.pop((endpoint.model, endpoint.base_url), None)


def loosened(manner: Manner) -> Manner | None:
    looser = _LOOSER.get(manner.reply_format)
    return replace(manner, reply_format=looser) if looser else None


def adapted(manner: Manner, request: Request, fault: ProviderFault) -> Manner | None:
    """Another way to ask, which avoids what the fault names."""
    limit = min(request.max_tokens, manner.ceiling)
    can_halve = limit > FEWEST_TOKENS and not own_limit(request.endpoint)
    halved = replace(manner, ceiling=limit // 2) if can_halve else None
    match fault:
        case Rejected(objection="format"):
            return loosened(manner)
        case Rejected(objection="streaming") | NotStreamed():
            return replace(manner, streamed=not manner.streamed)
        case Dropped():
            return replace(manner, streamed=True)
        case Rejected(objection="usage"):
            return replace(manner, with_usage=False)
        case Rejected(objection="limit_name"):
            return replace(manner, limit_name="max_completion_tokens")
        case Rejected(objection="limit"):
            return halved
        case PromptTooLong() if fault.counts_reply or limit > MAX_TOKENS:
            return halved
    return None


def sized(manner: Manner, request: Request) -> Manner:
    """With a context that holds the request. Ollama's own default cuts most prompts silently."""
    if not is_ollama(request.endpoint):
        return manner
    return replace(manner, context=max(manner.context, ollama_context(request)))


def arguments_for(request: Request, manner: Manner) -> dict[str, Any]:
    """The arguments of LiteLLM's `completion`."""
    endpoint = request.endpoint
    arguments: dict[str, Any] = {
        **({"num_ctx": manner.context} if manner.context else {}),
        **endpoint.parameters,
        "model": endpoint.model,
        "messages": [dict(message) for message in request.messages],
        "api_base": endpoint.base_url or None,
        "api_key": key_for(endpoint),
        # Its own retries are silent, and hide the real error.
        "max_retries": 0,
    }
    if provider_of(endpoint.model) in ("zai", "bigmodel"):
        # These routes would drop it. Others would send it on to the provider.
        allowed = arguments.get("allowed_openai_params", ())
        arguments["allowed_openai_params"] = [*allowed, "max_retries"]
    if manner.streamed:
        arguments["stream"] = True
        if manner.with_usage:
            arguments["stream_options"] = {"include_usage": True}
    limit = own_limit(endpoint) or min(request.max_tokens, manner.ceiling)
    if "max_completion_tokens" not in arguments:
        arguments.pop("max_tokens", None)
        arguments[manner.limit_name] = limit
    if manner.reply_format == "schema":
        schema = {"name": "reply", "strict": True, "schema": deepcopy(request.schema)}
        arguments["response_format"] = {"type": "json_schema", "json_schema": schema}
    elif manner.reply_format == "json":
        arguments["response_format"] = {"type": "json_object"}
    if "claude" in endpoint.model and listing(endpoint.model).get("supports_prompt_caching"):
        # Other providers cache a repeated prefix without being asked.
        arguments["cache_control_injection_points"] = [{"location": "message", "role": "system"}]
        if request.shared:
            _mark_shared(arguments["messages"])
    return arguments


def _mark_shared(messages: list[dict[str, Any]]) -> None:
    asking = next(message for message in messages if message["role"] == "user")
    shared, gap, own = asking["content"].rpartition("\n\n")
    if shared:
        asking["content"] = [
            {"type": "text", "text": shared + gap, "cache_control": {"type": "ephemeral"}},
            {"type": "text", "text": own},
        ]
