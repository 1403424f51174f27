"""Sorts what LiteLLM raises by what can be done about it."""

import math
import re
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from games.llm.keys import scrub_error
from games.llm.library import litellm
from games.llm.messages import Endpoint, Filtered, PromptTooLong, ProviderFault, Rejected, Transient
from games.rules.records import printable

# An empty balance is a 402 at DeepSeek, a 429 at OpenAI and a 400 at Anthropic.
_NO_BALANCE = re.compile(
    r"insufficient[_ ](quota|balance|credit|funds)|credit balance|arrearage|余额不足|欠费", re.I
)
_NO_KEY = re.compile(
    r"api[_ ]key.{0,30}(must be set|not valid|invalid|missing)|missing.{0,30}(api.key|credentials)",
    re.I,
)
# Talk of killing and poison sets these off now and then.
_FILTERED = re.compile(
    r"content[_ ]?(policy|filter|exists risk)|data_?inspection_?failed|inappropriate content"
    r"|considered high risk|敏感内容",
    re.I,
)
_TOO_LONG = re.compile(r"context[_ ](size|length|window)|prompt is too long", re.I)
_FORMAT = re.compile(r"response_format|json_schema|grammar", re.I)
_LIBRARY_PREFIX = re.compile(r"^(?:(?:litellm\.)?\w+(?:Error|Exception|Timeout)\s*[:-]\s*)+")


def fault_of(error: Exception, endpoint: Endpoint) -> ProviderFault:
    said = " ".join(printable(scrub_error(str(error), endpoint)).split())
    detail = _LIBRARY_PREFIX.sub("", said).partition(" Traceback (most")[0][:400]
    status = getattr(error, "status_code", None)
    # LiteLLM's message leaves out the provider's own code, such as `insufficient_quota`.
    if isinstance(body := getattr(error, "body", None), dict):
        said += f" {body.get('code')} {body.get('type')}"
    if status == 402 or _NO_BALANCE.search(said):
        return ProviderFault(f"the account's balance is empty ({detail})")
    if status in (400, 403, 451) and _FILTERED.search(said):
        return Filtered(detail)
    if status in (401, 403) or _NO_KEY.search(said):
        return ProviderFault(f"{_key_advice(endpoint)} ({detail})")
    if status == 404:
        return ProviderFault(f"the provider has no such model or address ({detail})")
    if status == 429:
        return Transient(f"the provider's rate limit is reached ({detail})", _retry_after(error))
    if isinstance(error, litellm().ContextWindowExceededError) or _TOO_LONG.search(said):
        return PromptTooLong(f"the prompt and the reply do not fit the model's context ({detail})")
    if status in (400, 422) or _FORMAT.search(said):
        return Rejected(f"the provider rejects the request ({detail})")
    if status == 408:
        # A small model can loop until its token limit, and a local server queues parallel calls.
        cures = "for a slow server, lower the contestant's max_tokens or --max-parallel"
        return Transient(f"the call timed out; {cures}, or raise WOLFCAST_MODEL_TIMEOUT")
    if isinstance(status, int) and status >= 500:
        return Transient(f"the provider is failing or unreachable ({detail})", _retry_after(error))
    return ProviderFault(f"the call failed ({detail})")


def _key_advice(endpoint: Endpoint) -> str:
    if endpoint.key_variable:
        return f"the provider does not accept the key in {endpoint.key_variable}"
    if endpoint.base_url:
        return "the provider wants a key, and the contestant names no key variable"
    return "the provider's key is missing or wrong"


def _retry_after(error: Exception) -> float | None:
    """The header's value in seconds. It is written as a number or as a date."""
    headers = getattr(error, "litellm_response_headers", None) or getattr(
        getattr(error, "response", None), "headers", {}
    )
    value = headers.get("retry-after", "")
    try:
        seconds = float(value)
    except ValueError:
        try:
            seconds = (parsedate_to_datetime(value) - datetime.now(UTC)).total_seconds()
        except (TypeError, ValueError):
            return None
    return max(seconds, 0) if math.isfinite(seconds) else None
