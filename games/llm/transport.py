"""One request through LiteLLM, and its response as a Completion or a ProviderFault."""

import time
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from games.core.records import printable
from games.llm.complaints import complaint_in_error, complaint_in_reply, document_in
from games.llm.faults import fault_of, timed_out
from games.llm.keys import scrub_reply
from games.llm.library import litellm
from games.llm.limits import FEWEST_TOKENS, context_of, most_prompt_tokens, was_cut
from games.llm.manners import Manner, arguments_for
from games.llm.messages import (
    Completion,
    Ending,
    Endpoint,
    Filtered,
    NotStreamed,
    PromptTooLong,
    ProviderFault,
    Request,
    Transient,
)
from games.llm.prices import prices_of
from games.llm.repair import final_object

_ENDINGS: dict[str, Ending] = {"length": "cut_off", "content_filter": "refused"}
# These come with a 200, and LiteLLM calls them "stop": OpenRouter, Zhipu, DeepSeek, vLLM, Gemini.
_BROKEN_OFF = (
    "error",
    "network_error",
    "insufficient_system_resource",
    "abort",
    "malformed_response",
)


def send(request: Request, manner: Manner, timeout: float) -> Completion:
    _require_fit(request)
    started = time.monotonic()
    try:
        response, received = _response(request, manner, timeout)
    except Filtered as refusal:
        # The same prompt would be refused for ever, so a pause would mend nothing.
        latency = time.monotonic() - started
        return Completion(str(refusal), "refused", manner.reply_format, latency, cost=Decimal(0))
    endpoint, usage = request.endpoint, _usage(response, request.endpoint)
    text, thinking, ending = _content(response.choices[0], received)
    if not text and ending == "complete" and usage.get("output_tokens") == 0:
        raise Transient("the provider sent no reply")
    if was_cut(request, usage.get("input_tokens", 0)):
        ending = "prompt_cut"
    return Completion(
        text=printable(scrub_reply(text, endpoint)),
        thinking=printable(scrub_reply(thinking, endpoint)),
        ending=ending,
        reply_format=manner.reply_format,
        latency=time.monotonic() - started,
        **usage,
    )


def _require_fit(request: Request) -> None:
    """Ollama would cut the prompt to the contestant's `num_ctx`, where other servers refuse."""
    context = "num_ctx" in request.endpoint.parameters and context_of(request.endpoint)
    if context and most_prompt_tokens(request) + min(request.max_tokens, FEWEST_TOKENS) > context:
        raise PromptTooLong(
            f"the prompt and the reply do not fit the model's context (num_ctx is {context})"
        )


def _response(request: Request, manner: Manner, timeout: float) -> tuple[Any, dict[str, Any]]:
    """LiteLLM's response, and the provider's own body as far as it is known."""
    endpoint = request.endpoint
    arguments = {"timeout": timeout, **arguments_for(request, manner)}
    received: dict[str, Any] = {}

    def overhear(details: Mapping[str, Any]) -> None:
        received.update(document_in(details.get("original_response")))

    try:
        response = litellm().completion(**arguments, logger_fn=overhear)
        if manner.streamed:
            response = _joined(response, arguments)
    except ProviderFault:
        raise
    except Exception as error:
        # Without its cause, which may quote a key.
        raise fault_of(complaint_in_error(error, received), endpoint, error) from None
    if complaint := complaint_in_reply(received):
        raise fault_of(complaint, endpoint)
    if not response.choices:
        raise Transient("the provider sent no reply")
    return response, received


def _joined(stream: Any, arguments: Mapping[str, Any]) -> Any:
    # The library's time-out starts again with every chunk.
    deadline = time.monotonic() + arguments["timeout"]
    chunks = []
    for chunk in stream:
        chunks.append(chunk)
        if time.monotonic() > deadline:
            raise timed_out()
    response = litellm().stream_chunk_builder(chunks, messages=arguments["messages"])
    _require_whole(stream.received_finish_reason)
    if not response or _content(response.choices[0], {}) == ("", "", "complete"):
        raise NotStreamed("the provider's stream was empty")
    return response


def _require_whole(finish_reason: object) -> None:
    if str(finish_reason).lower() in _BROKEN_OFF:
        raise Transient(f"the provider broke its reply off ({finish_reason})")


def _content(choice: Any, received: Mapping[str, Any]) -> tuple[str, str, Ending]:
    """The reply's text, the thinking before it, and how it ended."""
    reason = _own_fields(choice).get("native_finish_reason")
    _require_whole(reason)
    message = choice.message
    text, thinking = str(message.content or ""), _thinking(message)
    refusal = getattr(message, "refusal", None)
    # One of LiteLLM's routes to Ollama calls every ending "stop".
    ending = _ENDINGS.get(received.get("done_reason") or choice.finish_reason, "complete")
    if refusal or ending == "refused":
        stated = document_in(received.get("stop_details"))
        why = refusal or stated.get("explanation") or stated.get("category")
        return str(why or text or reason or choice.finish_reason), thinking, "refused"
    if not text.strip() and ending == "complete":
        # Some servers' parsers take the whole answer for thinking.
        text = final_object(thinking) or ""
    return text, thinking, ending


def _thinking(message: Any) -> str:
    thought = getattr(message, "reasoning_content", None) or _own_fields(message).get("reasoning")
    return thought if isinstance(thought, str) else ""


def _own_fields(part: Any) -> dict[str, Any]:
    return getattr(part, "provider_specific_fields", None) or {}


def _usage(response: Any, endpoint: Endpoint) -> dict[str, Any]:
    usage = getattr(response, "usage", None)
    # LiteLLM fills in zeros where the provider counted nothing.
    if not usage or not usage.prompt_tokens:
        return {}
    read = usage.prompt_tokens
    # Some providers bill thinking, and count it only in the total.
    written = max(usage.completion_tokens or 0, (usage.total_tokens or 0) - read)
    prices = prices_of(endpoint, read)
    cost = prices.of(read, written) if prices else None
    # LiteLLM's figure knows of cache discounts, but not of the contestant's prices.
    reported = response._hidden_params.get("response_cost")
    if reported and not endpoint.prices and written == usage.completion_tokens:
        cost = Decimal(str(reported))
    return {
        "input_tokens": read,
        "output_tokens": written,
        "cached_tokens": getattr(usage.prompt_tokens_details, "cached_tokens", None),
        "cost": cost,
    }
