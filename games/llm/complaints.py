"""What a provider said when it gave no reply, wherever it put that: status, header or body."""

import json
import math
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any

_LIBRARY_PREFIX = re.compile(r"^(?:(?:litellm\.)?\w+(?:Error|Exception|Timeout)\s*[:-]\s*)+")
_MESSAGES = ("message", "msg", "status_msg", "error_msg", "errmsg", "detail", "error", "raw")
_CODES = ("code", "status_code", "error_code", "type", "status")
# MiniMax's codes, which come inside a 200.
_STATUS_OF_CODE = {"1002": 429, "1039": 429, "1041": 429, "2045": 429, "2013": 400}
_STATUS_OF_CODE |= {"1004": 401, "2049": 401, "1008": 402}
_WAIT = re.compile(
    r"(?:retry|try again)(?: in| after|Delay\W+) ?"
    r"(?:(\d+)h)?(?:(\d+)m(?!s))?(\d+(?:\.\d+)?) ?(ms|s)",
    re.I,
)


@dataclass(frozen=True, slots=True)
class Complaint:
    status: int | None
    # The provider's message, for the user.
    words: str
    # That, with its codes and whatever else tells the fault's kind.
    evidence: str
    retry_after: float | None


def document_in(body: object) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        body = json.loads(body) if isinstance(body, str | bytes) else body
    # Gemini's OpenAI-compatible address wraps an error in a list.
    body = body[0] if isinstance(body, list) and body else body
    return body if isinstance(body, dict) else {}


def complaint_in_error(error: Exception, received: Mapping[str, Any]) -> Complaint:
    """`received` is the body that LiteLLM saw: its exception loses one that came with a 200."""
    response = getattr(error, "response", None)
    with suppress(Exception):  # A streamed response may be unread.
        received = received or document_in(getattr(response, "text", None))
    body = received or document_in(getattr(error, "provider_error_body", None))
    body = body or document_in(getattr(error, "body", None))
    said = _LIBRARY_PREFIX.sub("", str(error)).partition("Traceback (most")[0]
    said = said.partition(" Original exception: ")[0]
    headers = getattr(error, "litellm_response_headers", None) or getattr(response, "headers", {})
    # LiteLLM gives its own status to what it maps, such as 408 to a gateway's 524. For an error
    # that no server sent, such as our own time-out, it reports 500 as the original.
    status = getattr(error, "litellm_provider_origin_status", None)
    if not (isinstance(status, int) and 400 <= status < 600) or status == 500:
        status = getattr(error, "status_code", None)
    # These also stand for a 200 that it cannot read.
    if status in (200, 422, 500) or not isinstance(status, int):
        status = _status_in(body) or (500 if status == 200 else status)
    return _complaint(status if isinstance(status, int) else None, body, said, headers)


def complaint_in_reply(received: Mapping[str, Any]) -> Complaint | None:
    """An error that came with a 200, beside a reply or in place of one."""
    first = document_in(received.get("choices"))
    base = document_in(received.get("base_resp"))
    error = base if base.get("status_code") else document_in(first.get("error"))
    return _complaint(_status_in(error) or 500, error, "", {}) if error else None


def _complaint(
    status: int | None, body: Mapping[str, Any], said: str, headers: Mapping[str, str]
) -> Complaint:
    messages = dict.fromkeys(str(value) for value in _values(body, _MESSAGES) if value != "")
    words = ": ".join(messages) or said
    codes = " ".join(f"code={code}" for code in _values(body, _CODES))
    wait = _wait_in_headers(headers)
    if wait is None:
        wait = _wait_in(f"{words} {json.dumps(body, default=str)}")
    return Complaint(status, words, f"{words} {codes} {said}", wait)


def _values(body: object, names: tuple[str, ...], depth: int = 4) -> Iterator[str | int]:
    """Those members of an error, however it is nested. An echo of the request is left alone."""
    if isinstance(body, list):
        body = dict(enumerate(body))
    for name, value in body.items() if isinstance(body, Mapping) and depth else ():
        if str(name).lower() in names and isinstance(value, str | int):
            yield value
        elif name not in ("input", "usage", "choices"):
            yield from _values(value, names, depth - 1)


def _status_in(body: Mapping[str, Any]) -> int | None:
    for code in map(str, _values(body, _CODES)):
        if re.fullmatch(r"[45][0-9]{2}", code):
            return int(code)
        if code in _STATUS_OF_CODE:
            return _STATUS_OF_CODE[code]
    return None


def _wait_in(text: str) -> float | None:
    if not (found := _WAIT.search(text)):
        return None
    hours, minutes, rest, unit = found.groups("0")
    return float(hours) * 3600 + float(minutes) * 60 + float(rest) / (1000 if unit == "ms" else 1)


def _wait_in_headers(headers: Mapping[str, str]) -> float | None:
    """Retry-After is written as a number of seconds or as a date."""
    value = headers.get("retry-after", "")
    try:
        seconds = float(value)
    except ValueError:
        try:
            seconds = (parsedate_to_datetime(value) - datetime.now(UTC)).total_seconds()
        except (TypeError, ValueError):
            return None
    return max(seconds, 0) if math.isfinite(seconds) else None
