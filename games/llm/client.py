"""Makes one call through LiteLLM, and sees it through the faults that pass."""

import random
import time
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, get_args

from games.llm.faults import fault_of
from games.llm.keys import key_for, scrub_reply
from games.llm.library import TOKEN_LIMITS, listing, litellm, prices_of
from games.llm.messages import (
    Completion,
    Ending,
    Endpoint,
    Filtered,
    ProviderFault,
    Rejected,
    ReplyFormat,
    Request,
    Transient,
)
from games.rules.records import printable

FIRST_WAIT = 1.0
LONGEST_WAIT = 120.0

_FORMATS: tuple[ReplyFormat, ...] = get_args(ReplyFormat)
_ENDINGS: dict[str, Ending] = {"length": "cut_off", "content_filter": "refused"}
# These come with a 200, and LiteLLM calls them "stop": OpenRouter, Zhipu and DeepSeek failing.
_BROKEN_OFF = ("error", "network_error", "insufficient_system_resource")
# The strictest format that each model has taken in this process.
_accepted: dict[tuple[str, str], ReplyFormat] = {}


@dataclass(frozen=True, slots=True)
class Patience:
    timeout: float
    retries: int
    # Waits out a fault for so many seconds, and says whether the call is still wanted.
    wait: Callable[[Transient, float], bool]


def complete(request: Request, patience: Patience) -> Completion:
    """The model's reply, or a ProviderFault. It touches no database, so any thread may call it."""
    tries = 0
    while True:
        tries += 1
        try:
            return _in_strictest_format(request, patience.timeout)
        except Transient as fault:
            if tries > patience.retries:
                raise ProviderFault(f"{fault}; gave up after try {tries}") from None
            if (asked := fault.retry_after or 0) > LONGEST_WAIT:
                raise ProviderFault(f"{fault}; it asks for a wait of {asked:.0f} s") from None
            # The spread keeps a table's ballots from all coming back at one instant.
            back_off = min(FIRST_WAIT * 2 ** (tries - 1) * random.uniform(1, 1.25), LONGEST_WAIT)
            if not patience.wait(fault, max(asked, back_off)):
                raise


def _in_strictest_format(request: Request, timeout: float) -> Completion:
    model = (request.endpoint.model, request.endpoint.base_url)
    # LiteLLM would send a schema even to a model that it lists as unable to take one.
    unable = listing(request.endpoint.model).get("supports_response_schema") is False
    first = _accepted.get(model, "json" if unable else "schema")
    for reply_format in _FORMATS[_FORMATS.index(first) :]:
        try:
            completion = _call(request, reply_format, timeout)
        except Rejected as error:
            rejection = error
        else:
            _accepted[model] = reply_format
            return completion
    raise rejection


def _call(request: Request, reply_format: ReplyFormat, timeout: float) -> Completion:
    library, endpoint = litellm(), request.endpoint
    arguments = {"timeout": timeout, **_arguments(request, reply_format)}
    started = time.monotonic()
    try:
        response = library.completion(**arguments)
    except Exception as error:
        fault = fault_of(error, endpoint)
        if not isinstance(fault, Filtered):
            raise fault from None  # Its cause may quote a key.
        # The same prompt would be refused for ever, so a pause would mend nothing.
        latency = time.monotonic() - started
        return Completion(str(fault), "refused", reply_format, latency, cost=Decimal(0))

    choice = _finished_choice(response)
    message = choice.message
    refusal = getattr(message, "refusal", None)
    return Completion(
        text=_kept(message.content or refusal, endpoint),
        thinking=_kept(getattr(message, "reasoning_content", None), endpoint),
        ending="refused" if refusal else _ENDINGS.get(choice.finish_reason, "complete"),
        reply_format=reply_format,
        latency=time.monotonic() - started,
        **_usage(response, endpoint),
    )


def _finished_choice(response: Any) -> Any:
    if not response.choices:
        raise Transient("the provider sent no reply")
    choice = response.choices[0]
    reason = (getattr(choice, "provider_specific_fields", None) or {}).get("native_finish_reason")
    if str(reason).lower() in _BROKEN_OFF:
        raise Transient(f"the provider broke its reply off ({reason})")
    return choice


def _arguments(request: Request, reply_format: ReplyFormat) -> dict[str, Any]:
    endpoint = request.endpoint
    arguments: dict[str, Any] = {
        **endpoint.parameters,
        "model": endpoint.model,
        "messages": [dict(message) for message in request.messages],
        "api_base": endpoint.base_url or None,
        "api_key": key_for(endpoint),
        # Its own retries are silent, and hide the real error.
        "max_retries": 0,
    }
    if not any(name in arguments for name in TOKEN_LIMITS):
        arguments["max_tokens"] = request.max_tokens
    if reply_format == "schema":
        schema = {"name": "reply", "strict": True, "schema": deepcopy(request.schema)}
        arguments["response_format"] = {"type": "json_schema", "json_schema": schema}
    elif reply_format == "json":
        arguments["response_format"] = {"type": "json_object"}
    if "claude" in endpoint.model and listing(endpoint.model).get("supports_prompt_caching"):
        # Other providers cache a repeated prefix without being asked.
        arguments["cache_control_injection_points"] = [{"location": "message", "role": "system"}]
    return arguments


def _kept(text: object, endpoint: Endpoint) -> str:
    return printable(scrub_reply(str(text or ""), endpoint))


def _usage(response: Any, endpoint: Endpoint) -> dict[str, Any]:
    usage = getattr(response, "usage", None)
    # LiteLLM fills in zeros where the provider counted nothing.
    if not usage or not usage.prompt_tokens:
        return {}
    tokens = usage.prompt_tokens, usage.completion_tokens or 0
    prices = prices_of(endpoint)
    cost = prices.of(*tokens) if prices else None
    # LiteLLM's figure knows of cache discounts and tiers, but not of the contestant's prices.
    if not endpoint.prices and (reported := response._hidden_params.get("response_cost")):
        cost = Decimal(str(reported))
    return {
        "input_tokens": tokens[0],
        "output_tokens": tokens[1],
        "cached_tokens": getattr(usage.prompt_tokens_details, "cached_tokens", None),
        "cost": cost,
    }
