"""Keys are read from the environment for one call, and scrubbed from all that comes back."""

import os
import re
from urllib.parse import quote

from games.llm.messages import Endpoint, ProviderFault

HIDDEN = "[key hidden]"
_SECRET_VARIABLE = re.compile("KEY|TOKEN|SECRET|PASSWORD|CREDENTIAL")
# Providers also echo a key in part ("sk-ab***yz"), and gateways echo the request.
_KEY_SHAPED = re.compile(
    r"\bsk-[\w*.-]{6,}|[\w-]*\*{3,}[\w-]+|(?<=Bearer )[\w.~+/=-]{8,}|(?<=key=)[^\s&'\"]+"
)


def key_for(endpoint: Endpoint) -> str | None:
    """The key to send, or None to let LiteLLM read the provider's usual variable."""
    if endpoint.key_variable:
        if key := os.environ.get(endpoint.key_variable, "").strip():
            return key
        raise ProviderFault(
            f"the variable {endpoint.key_variable} is not set; put the key in it", "key_refused"
        )
    # LiteLLM would send the provider's usual key, such as OpenAI's, to this other address.
    return "no-key" if endpoint.base_url else None


def scrub_reply(text: str, endpoint: Endpoint) -> str:
    # Local servers take any word for a key, and a player may well say that word.
    return text and _without_keys(text, endpoint, shortest=16)


def scrub_error(text: str, endpoint: Endpoint) -> str:
    return _KEY_SHAPED.sub(HIDDEN, _without_keys(text, endpoint, shortest=6))


def _without_keys(text: str, endpoint: Endpoint, shortest: int) -> str:
    names = [n for n in os.environ if n == endpoint.key_variable or _SECRET_VARIABLE.search(n)]
    keys = {key for name in names if len(key := os.environ.get(name, "").strip()) >= shortest}
    for key in sorted(keys, key=len, reverse=True):
        for spelling in (key, quote(key, safe=""), ascii(key)[1:-1]):
            text = text.replace(spelling, HIDDEN)
    return text
