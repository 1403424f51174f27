"""How long a prompt and a reply may be, and whether a server read all that it was sent."""

from games.llm.library import listing, provider_of
from games.llm.messages import Endpoint, Request

TOKEN_LIMITS = ("max_tokens", "max_completion_tokens")
MAX_TOKENS = 4096
# A reasoning model's thinking counts against the same limit as its reply.
MAX_TOKENS_WITH_REASONING = 16384
MOST_TOKENS = 32768
FEWEST_TOKENS = 1024
SMALLEST_OLLAMA_CONTEXT = 16384

_FEWEST_BYTES_A_TOKEN, _MOST_BYTES_A_TOKEN = 3, 5


def own_limit(endpoint: Endpoint) -> int | None:
    """The limit in the contestant's parameters, which always stands as it is."""
    given = endpoint.parameters
    return next((int(given[name]) for name in TOKEN_LIMITS if name in given), None)


def token_limit(endpoint: Endpoint, *, doubled: bool = False) -> int:
    thinks = listing(endpoint.model).get("supports_reasoning")
    limit = max(MAX_TOKENS_WITH_REASONING if thinks else MAX_TOKENS, endpoint.learned_limit or 0)
    return _allowed(endpoint, limit * 2 if doubled else limit)


def roomier_limit(request: Request) -> int | None:
    """The next limit up from this request's, if the model may have one."""
    limit = _allowed(request.endpoint, max(MAX_TOKENS_WITH_REASONING, request.max_tokens * 2))
    return limit if limit > request.max_tokens else None


def _allowed(endpoint: Endpoint, limit: int) -> int:
    most = listing(endpoint.model).get("max_output_tokens") or MOST_TOKENS
    return own_limit(endpoint) or min(limit, most, MOST_TOKENS)


def is_ollama(endpoint: Endpoint) -> bool:
    return provider_of(endpoint.model).startswith("ollama")


def context_of(endpoint: Endpoint) -> int | None:
    """The tokens that a prompt may have, where that is known."""
    own = endpoint.parameters.get("num_ctx") if is_ollama(endpoint) else None
    return own if isinstance(own, int) else listing(endpoint.model).get("max_input_tokens")


def most_prompt_tokens(request: Request) -> int:
    return request.size // _FEWEST_BYTES_A_TOKEN


def ollama_context(request: Request) -> int:
    """A power of two, since Ollama loads the model again at each change."""
    needed = most_prompt_tokens(request) + request.max_tokens
    return max(SMALLEST_OLLAMA_CONTEXT, 1 << needed.bit_length())


def counts_too_few(request: Request, counted: int) -> bool:
    """Fewer tokens than any tokenizer gives. Some servers do not count a cached prefix."""
    return counted < 0.6 * request.size / _MOST_BYTES_A_TOKEN


def was_cut(request: Request, counted: int) -> bool:
    """A server that cuts a prompt reports its context's size, or half, within a few tokens."""
    is_round = counted > 8 and (counted + 8) % 512 <= 16
    return is_round and counted < request.size / _MOST_BYTES_A_TOKEN
