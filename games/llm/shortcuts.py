"""Steps of every LiteLLM call that only its own proxy server needs, and that no setting turns off.

They are private. If a later release moves one, it merely runs again, and a test fails.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pkgutil import resolve_name
from types import SimpleNamespace
from typing import Any


def _nothing(*_: object, **__: object) -> None:
    pass


def _if_anyone_listens(report: Callable[..., None], log: Any, *rest: Any, **named: Any) -> None:
    """A contestant's parameters may name a callback."""
    if resolve_name("litellm:success_callback") or getattr(log, "dynamic_success_callbacks", True):
        report(log, *rest, **named)


_CORE = "litellm.litellm_core_utils"
_NO_SERVICE_LOG = SimpleNamespace(service_success_hook=_nothing)

# Where each step is, its name, and what runs instead, with the step as its first argument.
SKIPPED: tuple[tuple[str, str, Callable[..., Any]], ...] = (
    # It imports much of that server to look for uploaded files, which no prompt of ours has.
    ("litellm.main", "update_messages_with_model_file_ids", lambda _, messages, **__: messages),
    # It writes a long record of the call, in a further thread.
    ("litellm.utils", "_schedule_sync_success_logging", _if_anyone_listens),
    # Its log makes an event loop to report how long the call took.
    (f"{_CORE}.logging_utils", "_get_service_logger", lambda _: _NO_SERVICE_LOG),
    # It looks again for the price of a call that has none, for a warning that we do not show.
    (f"{_CORE}.litellm_logging:Logging", "_record_zero_cost_diagnostic", _nothing),
    # It reads its own source for the traceback of that search, which we do not show either.
    (f"{_CORE}.litellm_logging", "_get_traceback_str_for_error", _nothing),
    # It parses the call's arguments a second time, to note their address beside the reply.
    (f"{_CORE}.llm_response_utils.response_metadata", "get_api_base", _nothing),
)


def skip_unused_steps() -> None:
    for place, name, instead in SKIPPED:
        with suppress(ImportError, AttributeError):
            owner = resolve_name(place)
            setattr(owner, name, partial(instead, getattr(owner, name)))
