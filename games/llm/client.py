"""Makes one call: waits out temporary faults, and reshapes a request that is rejected."""

import random
from collections.abc import Callable
from dataclasses import dataclass, replace

from games.llm.limits import counts_too_few
from games.llm.manners import Manner, adapted, loosened, manner_of, remember, sized
from games.llm.messages import (
    BYTES_A_TOKEN,
    Completion,
    PromptTooLong,
    ProviderFault,
    Rejected,
    Request,
    Throttled,
    Transient,
)
from games.llm.transport import send

FIRST_WAIT = 1.0
LONGEST_WAIT = 120.0
# With the default of five retries, a rate limit is waited out for two minutes.
_THROTTLED_WAITS = 4


@dataclass(frozen=True, slots=True)
class Patience:
    timeout: float
    retries: int
    # Waits so many seconds, and says whether the call is still wanted.
    wait: Callable[[float], bool]
    # Tells the user something.
    remark: Callable[[str], None]


def complete(request: Request, patience: Patience) -> Completion:
    """The model's reply, or a ProviderFault. It touches no database, so any thread may call it."""
    return _Call(request, patience).run()


class _Call:
    def __init__(self, request: Request, patience: Patience) -> None:
        self._request, self._patience = request, patience
        self._usual = self._manner = sized(manner_of(request.endpoint), request)
        self._refused: set[Manner] = set()
        self._failures = 0
        self._unexplained: list[Rejected] = []
        self._overflowed = False

    def run(self) -> Completion:
        while True:
            try:
                completion = send(self._request, self._manner, self._patience.timeout)
            except Transient as fault:
                self._wait_out(fault)
                self._manner = adapted(self._manner, self._request, fault) or self._manner
            except (Rejected, PromptTooLong) as fault:
                self._manner = self._instead(fault)
            else:
                self._learn(completion)
                return completion

    def _wait_out(self, fault: Transient) -> None:
        self._failures += 1
        if self._failures > self._patience.retries:
            raise ProviderFault(
                f"{fault}; gave up after try {self._failures}", fault.code
            ) from None
        if (asked := fault.retry_after or 0) > LONGEST_WAIT:
            raise ProviderFault(
                f"{fault}; it asks for a wait of {asked:.0f} s", fault.code
            ) from None
        first = FIRST_WAIT * (_THROTTLED_WAITS if isinstance(fault, Throttled) else 1)
        # The spread keeps a table's ballots from all coming back at one instant.
        back_off = min(first * 2 ** (self._failures - 1) * random.uniform(1, 1.25), LONGEST_WAIT)
        self._wait(fault, max(asked, back_off))

    def _wait(self, fault: ProviderFault, seconds: float) -> None:
        self._patience.remark(f"{fault}; again in {seconds:.0f} s")
        if not self._patience.wait(seconds):
            raise fault

    def _instead(self, fault: Rejected | PromptTooLong) -> Manner:
        """The manner to try next. Raises the fault if none is left."""
        self._refused.add(self._manner)
        self._overflowed |= isinstance(fault, PromptTooLong)
        other = adapted(self._manner, self._request, fault)
        if other and other not in self._refused:
            return other
        if isinstance(fault, PromptTooLong):
            raise fault
        self._unexplained.append(fault)
        if len(self._unexplained) == 1:
            # Routers pass on a 400 from one of their many servers.
            self._wait(fault, FIRST_WAIT)
            return self._manner
        # Some servers refuse a format without saying so. Only a try can show that.
        if not fault.objection and (other := loosened(self._manner)):
            return other
        raise self._unexplained[0]

    def _learn(self, completion: Completion) -> None:
        manner, usual = self._manner, self._usual
        if self._overflowed:
            # It was this prompt that took the reply's room.
            manner = replace(manner, ceiling=usual.ceiling)
        guessed = len(self._unexplained) > 1
        if guessed and not usual.doubted:
            # It may have been a passing fault, so it has to happen twice running.
            manner = replace(manner, reply_format=usual.reply_format)
        manner = replace(manner, doubted=guessed and not usual.doubted)
        counted = completion.input_tokens
        if counted and counts_too_few(self._request, counted) and not manner.miscounts:
            manner = replace(manner, miscounts=True)
            if completion.ending != "prompt_cut":
                self._patience.remark(
                    f"the server counted {counted:,} tokens in a prompt of about "
                    f"{self._request.size // BYTES_A_TOKEN:,}. If its context is that small, it "
                    "cuts prompts and the model plays without the rules: raise the context"
                )
        remember(self._request.endpoint, manner)
