"""What a tournament is likely to cost, before any of it is played."""

import json
from collections import Counter
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from games.agents.bots import make_bot
from games.agents.prompting import prompt
from games.agents.schema import reply_schema
from games.llm.library import prices_of
from games.models import Contestant, Game, ModelCall
from games.queries.playing import usage_of
from games.queries.tournaments import Plan
from games.rules.decisions import Answer, Decision
from games.rules.engine import play_out
from games.rules.log import LoggedBoard, Player, Setup
from games.rules.view import SeatView

_REHEARSALS = 3
_BYTES_A_TOKEN = 4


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
    rehearsed = _rehearse(plan) if any(plan.contestants.values()) else (0, 0)
    estimates = []
    for name, contestant in plan.contestants.items():
        if contestant is None:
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


def _rehearse(plan: Plan) -> tuple[int, int]:
    """The same, by the length of what a model would be sent in a bot's place, and of its answer."""
    bot, board = make_bot("bot", 0), plan.board
    sent: list[str] = []
    received: list[str] = []

    def measured(view: SeatView, decision: Decision) -> Answer:
        answer = bot(view, decision)
        sent.extend(message["content"] for message in prompt(view, decision))
        sent.append(json.dumps(reply_schema(view, decision), ensure_ascii=False))
        received.append(answer.model_dump_json())
        return answer

    for seed in range(_REHEARSALS):
        setup = Setup(
            language=plan.spec.language,
            seed=seed,
            board=LoggedBoard(name=board.name, rules=board.rules),
            players=tuple(
                Player(seat=seat, name=f"bot {seat}", role=role, model="bot")
                for seat, role in enumerate(board.deal(seed), 1)
            ),
        )
        play_out(setup, dict.fromkeys(setup.roles, measured))
    share = _BYTES_A_TOKEN * _REHEARSALS * board.size
    return len("".join(sent).encode()) // share, len("".join(received).encode()) // share
