"""Loads LiteLLM, and looks up what it knows about a model."""

import logging
import os
import threading
from decimal import Decimal
from functools import cache
from typing import Any

from games.errors import WolfcastError
from games.llm.messages import Endpoint, Prices, Request

MAX_TOKENS = 4096
# A reasoning model's thinking counts against the same limit as its reply.
MAX_TOKENS_WITH_REASONING = 16384
TOKEN_LIMITS = ("max_tokens", "max_completion_tokens")

_loading = threading.Lock()


def litellm() -> Any:
    """The library. Importing it takes seconds and 260 MB, so that waits for the first use."""
    with _loading:
        return _load()


@cache
def _load() -> Any:
    # Otherwise it fetches tables from the network, and reads a .env of its own choosing.
    os.environ.setdefault("LITELLM_LOCAL_MODEL_COST_MAP", "True")
    os.environ.setdefault("LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS", "True")
    os.environ.setdefault("LITELLM_MODE", "PRODUCTION")
    import litellm as library

    library.disable_hf_tokenizer_download = True
    library.suppress_debug_info = True
    # These would log providers' errors and requests' addresses before keys are scrubbed.
    for name in ("LiteLLM", "openai", "httpx", "httpx2", "httpcore", "httpcore2"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    return library


@cache
def provider_of(model: str) -> str:
    try:
        return str(litellm().get_llm_provider(model)[1])
    except litellm().BadRequestError:
        raise WolfcastError(
            f"{model!r} is neither a contestant nor a model that LiteLLM knows. Name its provider "
            "too, as in deepseek/deepseek-chat, or openai/NAME for an OpenAI-compatible server"
        ) from None


def listing(model: str) -> dict[str, Any]:
    """The model's entry in LiteLLM's table; empty if it has none."""
    table, provider = litellm().model_cost, provider_of(model)
    bare = model.removeprefix(f"{provider}/")
    for name in (f"{provider}/{bare}", bare):
        # The same open model costs differently at each provider.
        if table.get(name, {}).get("litellm_provider", "").startswith(provider):
            return dict(table[name])
    return {}


def prices_of(endpoint: Endpoint) -> Prices | None:
    if endpoint.prices:
        return endpoint.prices
    entry = listing(endpoint.model)
    each = [entry.get("input_cost_per_token"), entry.get("output_cost_per_token")]
    return None if None in each else Prices(*(Decimal(str(price)) * 1_000_000 for price in each))


def token_limit(endpoint: Endpoint, *, doubled: bool = False) -> int:
    """How long a reply may be. A limit in the parameters stands as it is."""
    for name in TOKEN_LIMITS:
        if name in endpoint.parameters:
            return int(endpoint.parameters[name])
    entry = listing(endpoint.model)
    limit = MAX_TOKENS_WITH_REASONING if entry.get("supports_reasoning") else MAX_TOKENS
    limit *= 2 if doubled else 1
    return min(limit, entry.get("max_output_tokens") or limit)


def highest_cost(request: Request) -> Decimal | None:
    """What a request costs if the reply runs to its limit; None if the price is unknown."""
    prices = prices_of(request.endpoint)
    text = "".join(message["content"] for message in request.messages) + str(request.schema)
    # A token is about four bytes of English, or three to five of Chinese. Two leaves a margin.
    return prices.of(len(text.encode()) // 2, request.max_tokens) if prices else None
