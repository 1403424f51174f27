"""What goes to a model and what comes back, in terms that need no LiteLLM."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, Literal, TypedDict

from games.core.errors import WolfcastError
from games.core.words import WordFile

# How a provider is told to answer in JSON, from the strictest way down.
ReplyFormat = Literal["schema", "json", "plain"]
# With "prompt_cut" the server dropped part of the prompt, so the reply answers another question.
Ending = Literal["complete", "cut_off", "refused", "prompt_cut"]
# The parts of a request that a provider may refuse, and that can be put another way.
Objection = Literal["format", "streaming", "usage", "limit_name", "limit"]


class Message(TypedDict):
    role: Literal["system", "user", "assistant"]
    content: str


@dataclass(frozen=True, slots=True)
class Prices:
    """US dollars for a million tokens."""

    input: Decimal
    output: Decimal

    def of(self, input_tokens: int, output_tokens: int) -> Decimal:
        return (input_tokens * self.input + output_tokens * self.output) / 1_000_000


@dataclass(frozen=True, slots=True)
class Endpoint:
    """A model and how to reach it. It holds the name of a key's variable, never a key."""

    model: str
    base_url: str = ""
    key_variable: str = ""
    parameters: Mapping[str, Any] = field(default_factory=dict)
    prices: Prices | None = None
    # The length that its replies were found to need, in tokens.
    learned_limit: int | None = None


@dataclass(frozen=True, slots=True)
class Request:
    endpoint: Endpoint
    messages: Sequence[Message]
    schema: Mapping[str, Any]
    max_tokens: int
    # Other requests have the same prompt, up to the last paragraph of the first user message.
    shared: bool = False

    @property
    def size(self) -> int:
        """The prompt in bytes, which predict its tokens better than characters do."""
        return sum(len(message["content"].encode()) for message in self.messages)


@dataclass(frozen=True, slots=True)
class Completion:
    text: str
    ending: Ending
    reply_format: ReplyFormat
    latency: float
    # What a reasoning model thought before it answered, where the provider shows that.
    thinking: str = ""
    # None is unknown, which is not zero.
    input_tokens: int | None = None
    output_tokens: int | None = None
    cached_tokens: int | None = None
    cost: Decimal | None = None


class ProviderFault(WolfcastError):
    """The provider gave no reply. That is never held against the model."""


class Transient(ProviderFault):
    """A fault that may pass by itself."""

    code = "provider_busy"

    def __init__(self, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class Throttled(Transient):
    """A rate limit. Most are counted by the minute."""


class Dropped(Transient):
    """The connection was cut before the reply came, as proxies do to a long silence."""


class NotStreamed(Transient):
    """A stream was asked for, and none came."""


class Rejected(ProviderFault):
    """The provider does not take the request in this form."""

    code = "request_rejected"

    def __init__(self, message: str, objection: Objection | None = None) -> None:
        super().__init__(message)
        self.objection = objection


class Filtered(ProviderFault):
    """The provider's content filter refuses the prompt."""

    code = "filtered"


class PromptTooLong(ProviderFault):
    code = "request_rejected"

    def __init__(self, message: str, counts_reply: bool = False) -> None:
        super().__init__(message)
        # Whether the room that was kept for the reply is part of what does not fit.
        self.counts_reply = counts_reply


# A token is about four bytes of English, or three to five of Chinese.
BYTES_A_TOKEN = 4
# The words of an UnusableReply, which goes back to the model.
FAULTS = WordFile("games", "faults")


class UnusableReply(WolfcastError):
    """The model replied, but with nothing that can be used. It is shown this message."""
