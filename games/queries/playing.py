"""Games that are being played, and what their calls have cost."""

from dataclasses import dataclass
from decimal import Decimal

from django.db.models import Count, Q, QuerySet, Sum

from games.errors import WolfcastError
from games.models import Game, ModelCall
from games.rules.decisions import Answer
from games.rules.engine import Engine
from games.rules.log import Setup


def unfinished_games() -> QuerySet[Game]:
    return Game.objects.exclude(status=Game.Status.FINISHED).order_by("created_at")


def replayed(game: Game) -> Engine:
    """The engine of a played game, with every stored answer given."""
    engine = Engine(Setup.model_validate(game.setup))
    for stored in game.answers.all():
        if stored.step != engine.step:
            raise WolfcastError(
                f"game {game.id} cannot go on: its answer for step {stored.step} does not fit "
                f"the game, which is at step {engine.step}"
            )
        engine.answer(stored.seat, Answer.model_validate(stored.answer))
    return engine


@dataclass(frozen=True, slots=True)
class Usage:
    calls: int
    input_tokens: int
    output_tokens: int
    # None if any call's cost is unknown.
    cost: Decimal | None


def usage_of(calls: QuerySet[ModelCall]) -> Usage:
    """The totals of those calls that were answered."""
    totals = calls.filter(status=ModelCall.Status.ANSWERED).aggregate(
        calls=Count("pk"),
        read=Sum("input_tokens", default=0),
        written=Sum("output_tokens", default=0),
        paid=Sum("cost", default=Decimal(0)),
        unpriced=Count("pk", filter=Q(cost=None)),
    )
    cost = None if totals["unpriced"] else round(totals["paid"], 8)
    return Usage(totals["calls"], totals["read"], totals["written"], cost)
