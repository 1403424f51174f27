"""What a tournament is likely to cost, before any of it is played."""

from collections import Counter
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from games.llm.prices import prices_of
from games.models import Contestant, Game, ModelCall
from games.queries.tournaments import Plan
from games.queries.usage import usage_of
from games.werewolf.agents.rehearsal import rehearse


@dataclass(frozen=True, slots=True)
class CostEstimate:
    model: str
    seats: int
    # US dollars. None if the model's price is unknown.
    cost: Decimal | None
    basis: Literal["free", "past games", "rehearsal"]


def estimate_costs(plan: Plan) -> list[CostEstimate]:
    """From each model's own games on this board, or else from the prompts of a few bot games."""
    seats = Counter(name for lineup in plan.lineups for name in lineup.models)
    # The games that a league with a precision may yet choose are taken to fall evenly.
    unchosen = (plan.spec.games - len(plan.lineups)) * plan.board.size
    seats.update(dict.fromkeys(plan.contestants, unchosen // len(plan.contestants)))
    rehearsed = _rehearsed_tokens(plan) if any(plan.contestants.values()) else (0, 0)
    estimates = []
    for name, contestant in plan.contestants.items():
        if contestant is None or contestant.is_agent:
            estimates.append(CostEstimate(name, seats[name], Decimal(0), "free"))
            continue
        past, prices = _past_tokens(contestant, plan), prices_of(contestant.endpoint)
        cost = prices.of(*(past or rehearsed)) * seats[name] if prices else None
        estimates.append(
            CostEstimate(name, seats[name], cost, "past games" if past else "rehearsal")
        )
    return estimates


def _past_tokens(contestant: Contestant, plan: Plan) -> tuple[int, int] | None:
    """Tokens in and out for one seat of one game."""
    if contestant.pk is None:
        return None
    games = Game.objects.filter(
        status=Game.Status.FINISHED, board=plan.board.name, language=plan.spec.language
    )
    seats = contestant.players.filter(game__in=games).count()
    usage = usage_of(
        ModelCall.objects.filter(contestant=contestant, purpose="play", game__in=games)
    )
    # With less than one table's worth on record, a rehearsal is the better guide.
    if seats < plan.board.size or not usage.input_tokens:
        return None
    return usage.input_tokens // seats, usage.output_tokens // seats


def _rehearsed_tokens(plan: Plan) -> tuple[int, int]:
    read, written = rehearse(plan.board, plan.spec.language).tokens
    return read // plan.board.size, written // plan.board.size
