"""Sorts a provider's complaints by what can be done about them.

Statuses alone mislead: an empty balance is a 402, 400, 403 or 429, depending on the provider.
"""

import re
from datetime import date

from games.core.errors import Code
from games.core.records import printable
from games.llm.complaints import Complaint
from games.llm.keys import scrub_error
from games.llm.library import litellm, provider_of
from games.llm.messages import (
    Dropped,
    Endpoint,
    Filtered,
    Objection,
    PromptTooLong,
    ProviderFault,
    Rejected,
    Throttled,
    Transient,
)
from games.llm.retirement import retirement_warning


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.I)


_NO_BALANCE = _any_of(
    r"insufficient[_ ](\w+[_ ])?(quota|balance|credit|funds)|balance.{0,20}(insufficient|too low)",
    r"credit balance|arrearage|overdue|good standing|exceeded_current_quota|billing.{0,12}limit",
    r"free (allocated quota|tier.{0,40}exhausted)|FreeTierOnly|spend(ing)? (limit|cap)",
    r"(key|usage) limit exceeded|reached your.{0,25}usage limit|(any|available) credits",
    r"余额不足|欠费|额度不足|额度已用尽",
)
# DashScope throttles with the code, and at times the words, of OpenAI's empty account.
_THROTTLED_QUOTA = _any_of(r"(?<!free )allocated quota|AllocationQuota(?!\.Free)|#token-limit")
_THROTTLED = _any_of(
    r"rate[ _-]?limit|too many requests|throttl|\bqps\b|\b[tr]pm\b|per min|限流|频率|并发"
)
# Talk of killing and poison sets these off now and then.
_FILTERED = _any_of(
    r"content[_ ]?(policy|filter|exists risk|moderation)|data_?inspection_?failed|high risk",
    r"inappropriate content|sensitive[_ ]?(content|information|words)|new_sensitive",
    r"was flagged|requires moderation|safety[_ ](check|system)|prohibited[_ ]content",
    r"code=1301\b|敏感(内容|词|信息)|内容.{0,6}(审核|违规|不合规)",
)
_WRONG_REGION = _any_of(
    r"unsupported[_ ]country|country, region|(user )?location is not supported",
    r"(available|supported|allowed).{0,20}(your|this|unsupported) (region|countr|location)",
    r"request not allowed|地区",
)
_NO_KEY = _any_of(
    r"api[_ ]?key.{0,30}(must be set|not valid|invalid|missing|expired)",
    r"(missing|invalid|incorrect).{0,30}(api.?key|credentials)",
)
_NO_MODEL = _any_of(
    r"model[_ ]?not[_ ]?(found|exist|open)|model.{0,60}(does not exist|decommissioned)",
    r"not a valid model|(invalid|unknown) model|模型不存在",
)
_TOO_LONG = _any_of(
    r"context[_ ](size|length|window|limit)|(prompt|input)( is)? too long|range of input length",
    r"exceeded model token limit|maximum (prompt|input) length|exceeds? max (length|message)",
    r"input token count|reduce the length|max_seq_len|max_prompt_tokens|code=1261\b|超长",
)
_COUNTS_REPLY = _any_of(r"max_\w*tokens|in the (completion|output)|for the completion")
# The first that is found counts.
_OBJECTIONS: dict[Objection, re.Pattern[str]] = {
    "usage": _any_of(r"stream_options|include_usage"),
    "format": _any_of(
        r"response[_ ]?(format|schema|mime)|json[_ ]?(schema|mode|object)|\bschema\b|grammar",
        r"structured[_ ]output|output_(config|format)|tool[_ ]choice|guided[_ ]decoding",
    ),
    "streaming": _any_of(r"(?<![a-z])stream(ing|ed)?\b|support http call|流式"),
    "limit_name": _any_of(r"use .?max_completion_tokens"),
    "limit": _any_of(r"max[_ ]?(new_|output_?|completion_)?tokens"),
}
_GATEWAY_TIMEOUTS = (504, 524)
_CONNECTION_CUTS = ("RemoteProtocolError", "ReadError")


def fault_of(
    complaint: Complaint, endpoint: Endpoint, error: Exception | None = None
) -> ProviderFault:
    """The fault, with the provider's own words in its message."""
    words = " ".join(printable(scrub_error(complaint.words, endpoint)).split())[:400]
    status, said = complaint.status, complaint.evidence
    if status == 402 or (_NO_BALANCE.search(said) and not _is_throttling(complaint, endpoint)):
        return ProviderFault(f"the account's balance is empty ({words})", "balance_empty")
    # Groq's 413 is a prompt that exceeds a whole minute's allowance, which no wait mends.
    if status == 429 or (status != 413 and _THROTTLED.search(said)):
        return Throttled(f"the provider's rate limit is reached ({words})", complaint.retry_after)
    if isinstance(error, litellm().ContentPolicyViolationError) or _FILTERED.search(said):
        return Filtered(words)
    overflows = isinstance(error, litellm().ContextWindowExceededError) or status == 413
    if overflows or _TOO_LONG.search(said):
        cause = f"the prompt and the reply do not fit the model's context ({words})"
        return PromptTooLong(cause, counts_reply=bool(_COUNTS_REPLY.search(said)))
    if denial := _denial(complaint, endpoint):
        return ProviderFault(f"{denial[0]} ({words})", denial[1])
    objection = next((name for name, sign in _OBJECTIONS.items() if sign.search(said)), None)
    # Some local servers answer a format that they lack with a 500.
    if status in (400, 422) or objection == "format":
        return Rejected(f"the provider rejects the request ({words})", objection)
    return _failure(complaint, words, error)


def _is_throttling(complaint: Complaint, endpoint: Endpoint) -> bool:
    said = complaint.evidence
    is_qwen = provider_of(endpoint.model).startswith(("dashscope", "qwen"))
    by_route = is_qwen and "insufficient_quota" in said and "free" not in said.lower()
    return complaint.status == 429 and bool(by_route or _THROTTLED_QUOTA.search(said))


def _denial(complaint: Complaint, endpoint: Endpoint) -> tuple[str, Code] | None:
    """Why this account, or this machine, may not call the model."""
    status, said = complaint.status, complaint.evidence
    if status in (400, 403, 451) and _WRONG_REGION.search(said):
        return "the provider does not serve this region", "region_refused"
    if status == 401 or _NO_KEY.search(said):
        return _key_advice(endpoint), "key_refused"
    if status == 404 or _NO_MODEL.search(said):
        retired = retirement_warning(endpoint.model, date.today())
        note = f"; {retired}" if retired else ""
        return f"the provider has no such model or address{note}", "no_such_model"
    if status == 403:
        advice = "check the key, and what its account may use"
        return f"the provider denies access: {advice}", "access_denied"
    return None


def _key_advice(endpoint: Endpoint) -> str:
    if endpoint.key_variable:
        return f"the provider does not accept the key in {endpoint.key_variable}"
    if endpoint.base_url:
        return "the provider wants a key, and the contestant names no key variable"
    return "the provider's key is missing or wrong"


def _failure(complaint: Complaint, words: str, error: Exception | None) -> ProviderFault:
    status, cause = complaint.status, f"the provider is failing or unreachable ({words})"
    if status in _GATEWAY_TIMEOUTS or _was_cut(error):
        return Dropped(cause, complaint.retry_after)
    if status == 408:
        return timed_out()
    # 409 and 424 are a busy or failed server behind a router, and 498 is Groq's lack of capacity.
    if status and (status >= 500 or status in (409, 424, 498)):
        return Transient(cause, complaint.retry_after)
    return ProviderFault(f"the call failed ({words})", "provider_failed")


def timed_out() -> Transient:
    # A small model can loop until its token limit, and a local server queues parallel calls.
    cures = "for a slow server, lower the contestant's max_tokens or --max-parallel"
    return Transient(f"the call timed out; {cures}, or raise WOLFCAST_MODEL_TIMEOUT")


def _was_cut(error: BaseException | None) -> bool:
    # By name, since LiteLLM's providers use two HTTP libraries with the same exceptions.
    for _ in range(10):
        if type(error).__name__ in _CONNECTION_CUTS:
            return True
        error = error and (error.__cause__ or error.__context__)
    return False
