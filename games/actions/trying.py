"""Has a model play one real turn, to find its problems before a tournament does."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from uuid import uuid4

from games.actions.calling import ask
from games.actions.streaks import last_words
from games.actions.turns import turn_question
from games.core.errors import WolfcastError
from games.llm.limits import context_of
from games.llm.manners import forget, manner_of
from games.llm.messages import Prices
from games.llm.prices import prices_of
from games.llm.retirement import retirement_of, retirement_warning
from games.models import Contestant, ModelCall
from games.models.calls import dollars
from games.queries.usage import usage_of
from games.werewolf.agents.rehearsal import Rehearsal
from games.werewolf.rules.decisions import Answer
from games.work import Work

PURPOSE = "doctor"


@dataclass(frozen=True, slots=True)
class Trial:
    """What is known of a model that has played a turn. None is unknown."""

    latency: float
    reply_format: str
    streamed: bool
    cost: Decimal | None
    context: int | None
    prices: Prices | None
    retires_on: date | None
    # With this model in every seat.
    game_calls: int
    game_cost: Decimal | None
    warnings: tuple[str, ...]

    def describe(self) -> list[str]:
        streamed = ", streamed" if self.streamed else ""
        price = self.prices and (
            f"{dollars(self.prices.input)} in and {dollars(self.prices.output)} out "
            "for a million tokens"
        )
        return [
            f"played a turn in {self.latency:.1f} s, format {self.reply_format}{streamed}, "
            f"cost {dollars(self.cost)}",
            f"context: {f'{self.context:,} tokens' if self.context else 'unknown'}",
            f"price: {price or 'unknown'}",
            f"retirement: {self.retires_on or 'none listed'}",
            f"one game, in every seat: about {self.game_calls} calls, "
            f"estimated cost {dollars(self.game_cost)}",
            *(f"warning: {warning}" for warning in self.warnings),
        ]


def try_contestant(contestant: Contestant, rehearsal: Rehearsal, work: Work) -> Trial:
    """Raises WolfcastError, with the provider's words, if the model cannot play."""
    endpoint, turn = contestant.endpoint, rehearsal.longest_speech
    earlier = contestant.calls.order_by("pk").values_list("pk", flat=True).last() or 0
    calls = contestant.calls.filter(purpose=PURPOSE, pk__gt=earlier)
    forget(endpoint)
    question = turn_question(
        contestant, turn.view, turn.decision, purpose=PURPOSE, key=uuid4().hex, retries=0
    )
    answer = ask(question, work)
    call, usage = calls.latest("pk"), usage_of(calls)
    if answer is None:
        raise WolfcastError(
            f"it answers, but its reply could not be used. {last_words(call)}", "reply_unusable"
        )
    prices, (read, written) = prices_of(endpoint), rehearsal.tokens
    # A thinking model writes many times what its answers hold.
    written = max(written, (call.output_tokens or 0) * rehearsal.calls)
    game_cost = prices.of(read, written) if prices else None
    return Trial(
        latency=call.latency or 0,
        reply_format=call.reply_format,
        streamed=manner_of(endpoint).streamed,
        cost=usage.cost,
        context=context_of(endpoint),
        prices=prices,
        retires_on=retirement_of(endpoint.model),
        game_calls=rehearsal.calls,
        game_cost=game_cost and (round(game_cost, 2) or Decimal("0.01")),
        warnings=_warnings(contestant, list(calls.order_by("pk")), answer, len(turn.view.seats)),
    )


def _warnings(
    contestant: Contestant, calls: list[ModelCall], answer: Answer, seats: int
) -> tuple[str, ...]:
    endpoint = contestant.endpoint
    unusable = next((call for call in calls if call.error and not call.set_aside), None)
    guesses = sum(belief.camp != "unknown" for belief in answer.player_beliefs or ())
    warnings = [
        retirement_warning(endpoint.model, date.today()),
        unusable
        and unusable.status == ModelCall.Status.ANSWERED
        and f"it had to be asked twice, because {unusable.error}",
        any(call.status == ModelCall.Status.FAILED for call in calls)
        and "the prompt overflowed its context, so late in a game it will not see the oldest talk",
        manner_of(endpoint).miscounts
        and "its server counts far fewer tokens than were sent, so it may be cutting prompts",
        guesses < seats - 1
        and f"it guessed the camp of {guesses} of {seats - 1} seats, and the rest count as wrong",
        not prices_of(endpoint) and "a budget cannot hold it until it has prices (--prices)",
    ]
    return tuple(warning for warning in warnings if warning)
