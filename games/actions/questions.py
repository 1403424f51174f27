"""A question to a model, and the one or two calls that it takes to get a usable reply."""

import hashlib
import json
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Generic, TypeVar

from django.db.models import Q

from games.actions.contestants import require_prices
from games.actions.streaks import pause_on_streak
from games.core.errors import Paused, WolfcastError
from games.core.languages import Language
from games.core.records import printable
from games.llm.limits import roomier_limit, token_limit
from games.llm.messages import (
    BYTES_A_TOKEN,
    FAULTS,
    Message,
    PromptTooLong,
    ProviderFault,
    Request,
    UnusableReply,
)
from games.llm.prices import highest_cost
from games.llm.thinking import without_thoughts
from games.models.calls import Budget, ModelCall
from games.models.contestant import Contestant
from games.models.game import Game

T = TypeVar("T")
# Calls to make go out, and each comes back answered (or as the stored call that it repeats).
Exchange = Generator[tuple[ModelCall, Request], ModelCall, T | None]

_SHOWN_AGAIN = 2000


@dataclass(frozen=True, kw_only=True)
class Question(Generic[T]):
    contestant: Contestant
    # One word for the ledger, such as "play" or "write".
    purpose: str
    # They must describe the JSON in words too, because not every provider takes a schema.
    messages: Sequence[Message]
    schema: Mapping[str, Any]
    # Turns the raw reply into a result, or raises UnusableReply. See `repair.objects_in`.
    read: Callable[[str], T]
    language: Language = "en"
    game: Game | None = None
    seat: int | None = None
    # The game's budget, unless one is given.
    budget: Budget | None = None
    # An equal question gets the stored reply. Another key makes it another question.
    key: str = ""
    # Ever shorter forms of the messages, for a model whose context they overflow.
    shorter: Callable[[], Iterable[Sequence[Message]]] = tuple
    # How often a passing fault is waited out, where the setting's number is too patient.
    retries: int | None = None
    # One of a long run, which pauses when several replies running are unusable.
    one_of_many: bool = False
    # Others differ from it only in their last paragraph, so a provider may cache the rest.
    shared: bool = False


def exchange(question: Question[T]) -> Exchange[T]:
    """Ask, and if the reply is unusable ask once more, naming the fault. None if that fails too."""
    prompts = iter(question.shorter())
    messages = question.messages
    correction: list[Message] = []
    cut_off = False
    while True:
        call, request = _call(question, [*messages, *correction], more_room=cut_off)
        try:
            call = yield call, request
        except PromptTooLong:
            if messages := next(prompts, ()):
                continue
            if correction:
                return None  # The question fitted: it is the model's own reply that does not.
            raise
        if call.ending == "prompt_cut":
            raise _cut_prompt(call, request)
        if call.ending == "cut_off" and _make_room(call, request):
            continue
        try:
            return _read(question, call)
        except UnusableReply as error:
            fault = printable(str(error))
        call.error = fault
        call.save(update_fields=["error"])
        if correction:
            if question.one_of_many:
                pause_on_streak(call)
            return None
        cut_off = call.ending == "cut_off"
        # A reply that ran to the limit is often a loop, which a model that sees it takes up again.
        shown = "" if cut_off else without_thoughts(call.reply)[:_SHOWN_AGAIN]
        correction = [
            # Some providers reject an empty message.
            {"role": "assistant", "content": shown or "…"},
            {"role": "user", "content": FAULTS.say("correction", question.language, fault=fault)},
        ]


def _cut_prompt(call: ModelCall, request: Request) -> ProviderFault:
    return ProviderFault(
        f"the server cut the prompt to fit its context: it read {call.input_tokens:,} of about "
        f"{request.size // BYTES_A_TOKEN:,} tokens. Give it a context of 16,384 or more (for "
        "Ollama, OLLAMA_CONTEXT_LENGTH, or name the model ollama_chat/NAME)",
        "prompt_cut",
    )


def _make_room(call: ModelCall, request: Request) -> bool:
    """Raise the contestant's token limit if its thinking hit it. The retry is not counted."""
    answer = without_thoughts(call.reply).removeprefix("```json").lstrip()
    ran_on = answer.startswith("{") and len(answer.encode()) > request.max_tokens
    if ran_on or not (limit := roomier_limit(request)):
        return False
    lower = Q(learned_limit=None) | Q(learned_limit__lt=limit)
    Contestant.objects.filter(lower, pk=call.contestant_id).update(learned_limit=limit)
    call.set_aside, call.error = True, f"it needed more than {request.max_tokens:,} tokens"
    call.save(update_fields=["set_aside", "error"])
    return True


def _read(question: Question[T], call: ModelCall) -> T:
    faults = FAULTS.table(question.language)["ending"]
    if call.ending == "refused" or not call.reply.strip():
        raise UnusableReply(faults.get(call.ending, faults["empty"]))
    try:
        return question.read(call.reply)
    except UnusableReply:
        if call.ending == "cut_off":
            raise UnusableReply(faults["cut_off"]) from None
        raise


def _call(
    question: Question[T], messages: list[Message], *, more_room: bool
) -> tuple[ModelCall, Request]:
    contestant, game = question.contestant, question.game
    messages = [{**message, "content": printable(message["content"])} for message in messages]
    # Another seat, game or process may have learned it.
    limits = Contestant.objects.values_list("learned_limit", flat=True)
    contestant.learned_limit = limits.get(pk=contestant.pk)
    limit = token_limit(contestant.endpoint, doubled=more_room)
    request = Request(contestant.endpoint, messages, question.schema, limit, question.shared)
    budget_id = question.budget.pk if question.budget else game.budget_id if game else None
    if budget_id:
        try:
            require_prices([contestant])
        except WolfcastError as error:
            raise Paused(str(error), error.code) from None
    asker = [contestant.pk, contestant.model, question.purpose, game and game.pk, question.key]
    identity = json.dumps([asker, messages, question.schema], sort_keys=True)
    call = ModelCall(
        contestant=contestant,
        purpose=question.purpose,
        game=game,
        seat=question.seat,
        budget_id=budget_id,
        digest=hashlib.sha256(identity.encode()).hexdigest(),
        prompt=messages,
        reserved=round(highest_cost(request) or Decimal(0), 8),
    )
    return call, request
