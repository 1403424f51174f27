"""Loads LiteLLM, and looks up what it knows about a model."""

import gc
import logging
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from games.core.errors import WolfcastError
from games.llm.shortcuts import skip_unused_steps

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
    with _lasting():
        import litellm as library
    from httpx._config import DEFAULT_LIMITS

    # Each of LiteLLM's many clients takes these defaults, and it has no setting for them. They
    # would queue every call after the 100th, and close a kept connection under its next user.
    DEFAULT_LIMITS.max_connections = DEFAULT_LIMITS.max_keepalive_connections = None

    library.disable_hf_tokenizer_download = True
    library.suppress_debug_info = True
    # These would log providers' errors and requests' addresses before keys are scrubbed.
    for name in ("LiteLLM", "openai", "httpx", "httpx2", "httpcore", "httpcore2"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    skip_unused_steps()
    return library


@contextmanager
def _lasting() -> Iterator[None]:
    """What is made here lives as long as the process, so it is never searched for garbage.

    Each search of the library's objects would stop every game for a third of a second.
    """
    gc.disable()
    try:
        yield
        gc.freeze()
    finally:
        gc.enable()


@cache
def provider_of(model: str) -> str:
    try:
        return str(litellm().get_llm_provider(model)[1])
    except litellm().BadRequestError:
        raise WolfcastError(
            f"{model!r} is neither a contestant nor a model that LiteLLM knows. Name its provider "
            "too, as in deepseek/deepseek-v4-flash, or openai/NAME for an OpenAI-compatible server",
            "no_such_model",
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
