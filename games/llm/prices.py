"""What a model's tokens cost: the contestant's own prices, or those in LiteLLM's table."""

import re
from decimal import Decimal
from typing import Any

from games.llm.library import listing
from games.llm.limits import is_ollama
from games.llm.messages import Endpoint, Prices, Request

_INPUT, _OUTPUT = "input_cost_per_token", "output_cost_per_token"
_SURCHARGE = re.compile(rf"({_INPUT}|{_OUTPUT})_above_(\d+)k_tokens")


def prices_of(endpoint: Endpoint, prompt_tokens: int = 0) -> Prices | None:
    """For a prompt of that length. None if they are unknown."""
    if endpoint.prices:
        return endpoint.prices
    rates = _rates(listing(endpoint.model), prompt_tokens)
    each = [rates.get(_INPUT), rates.get(_OUTPUT)]
    # The table also says 0 where nobody has entered a price.
    is_free = is_ollama(endpoint) or endpoint.model.endswith(":free")
    if None in each or (0 in each and not is_free):
        return None
    return Prices(*map(_for_a_million, each))


def highest_cost(request: Request) -> Decimal | None:
    """What a request costs if the reply runs to its limit; None if the price is unknown."""
    endpoint = request.endpoint
    # Two bytes a token leaves a margin in any language.
    tokens = (request.size + len(str(request.schema))) // 2
    prices = prices_of(endpoint, tokens)
    if prices and not endpoint.prices:
        thinking = _rates(listing(endpoint.model), tokens).get("output_cost_per_reasoning_token")
        prices = Prices(prices.input, max(prices.output, _for_a_million(thinking or 0)))
    return prices.of(tokens, request.max_tokens) if prices else None


def _rates(entry: dict[str, Any], prompt_tokens: int) -> dict[str, Any]:
    """LiteLLM lists higher rates for long prompts as tiers or as surcharges."""
    rates = dict(entry)
    for tier in entry.get("tiered_pricing", ()):
        if "range" in tier and tier["range"][0] <= prompt_tokens:
            rates |= tier
    for surcharge in filter(None, map(_SURCHARGE.fullmatch, entry)):
        if prompt_tokens > int(surcharge[2]) * 1000:
            rates[surcharge[1]] = max(rates.get(surcharge[1], 0), entry[surcharge[0]])
    return rates


def _for_a_million(price: object) -> Decimal:
    return round(Decimal(str(price)) * 1_000_000, 9)
