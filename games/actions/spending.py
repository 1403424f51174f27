"""The ledger of calls. A call in flight is a row, so every process sees what is promised.

These writes ignore a job's lease on purpose: money is spent whoever owns the work by then.
"""

from collections.abc import Collection
from dataclasses import asdict
from datetime import datetime, timedelta
from decimal import Decimal
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet, Sum
from django.utils import timezone

from games.core.errors import Paused, WolfcastError
from games.llm.messages import Completion
from games.models.calls import Budget, ModelCall, dollars
from games.models.contestant import Contestant
from games.models.game import Game

HOLD_SECONDS = 60
MAX_BUDGET = Decimal(10_000_000)


def create_budget(limit: Decimal, spent: Decimal = Decimal(0)) -> Budget:
    return Budget.objects.create(limit=_checked(limit), spent=spent)


def set_limit(budget: Budget, limit: Decimal) -> None:
    """The limit includes what has been spent already."""
    budget.limit = _checked(limit)
    budget.save(update_fields=["limit"])


@transaction.atomic
def set_game_budget(game: Game, limit: Decimal) -> None:
    if game.budget:
        set_limit(game.budget, limit)
        return
    game.budget = create_budget(limit, **game.calls.aggregate(spent=Sum("cost", default=0)))
    game.save(update_fields=["budget"])


def open_call(call: ModelCall) -> bool:
    """Save the call as in flight. False if it has to wait for other calls to land first."""
    limit = call.contestant.max_parallel
    if limit or call.budget_id:
        write_off(_in_flight().filter(held_until__lt=timezone.now()))
    with transaction.atomic():
        if limit:
            # Not FOR UPDATE, which would also block every insert that refers to the row.
            Contestant.objects.select_for_update(no_key=True).get(pk=call.contestant_id)
            if _in_flight().filter(contestant=call.contestant).count() >= limit:
                return False
        if call.budget_id and not _affordable(call.budget_id, call.reserved):
            return False
        call.held_until = _hold()
        call.save()
    return True


def keep_holding(calls: Collection[ModelCall]) -> None:
    _in_flight().filter(pk__in=[call.pk for call in calls]).update(held_until=_hold())


@transaction.atomic
def close_call(call: ModelCall, outcome: Completion | Exception) -> None:
    """Store the outcome. Doing so twice, as after a lost connection, charges once."""
    fields: dict[str, Any] = {"status": ModelCall.Status.FAILED, "error": str(outcome)}
    charge = Decimal(0)
    if isinstance(outcome, Completion):
        fields = asdict(outcome) | {"status": ModelCall.Status.ANSWERED}
        fields["reply"] = fields.pop("text")
        charge = call.reserved if outcome.cost is None else outcome.cost
    row = ModelCall.objects.filter(pk=call.pk)
    if row.filter(status=ModelCall.Status.IN_FLIGHT).update(**fields):
        _charge(call.budget_id, charge)
    elif row.filter(status=ModelCall.Status.LOST).update(**fields):
        _charge(call.budget_id, charge - call.reserved)  # Writing it off had charged that much.
    for name, value in fields.items():
        setattr(call, name, value)


def write_off(calls: QuerySet[ModelCall]) -> None:
    """Give up calls whose process has died. The provider may have billed them in full."""
    flying = calls.filter(status=ModelCall.Status.IN_FLIGHT)
    for pk, budget_id, reserved in flying.values_list("pk", "budget_id", "reserved"):
        with transaction.atomic():
            if _in_flight().filter(pk=pk).update(status=ModelCall.Status.LOST):
                _charge(budget_id, reserved)


def _affordable(budget_id: int, amount: Decimal) -> bool:
    budget = Budget.objects.select_for_update(no_key=True).get(pk=budget_id)
    if budget.spent + amount > budget.limit:
        raise Paused(
            f"the budget is reached: {budget} is spent, and the next call may cost up to "
            f"{dollars(amount)}. Raise it with --budget, or at the desk",
            "budget_reached",
        )
    promised = _in_flight().filter(budget=budget).aggregate(total=Sum("reserved", default=0))
    return bool(budget.spent + promised["total"] + amount <= budget.limit)


def _charge(budget_id: int | None, amount: Decimal) -> None:
    if budget_id and amount:
        Budget.objects.filter(pk=budget_id).update(spent=F("spent") + amount)


def _checked(limit: Decimal) -> Decimal:
    if not (limit.is_finite() and 0 <= limit <= MAX_BUDGET):
        raise WolfcastError(f"a budget is a number of US dollars from 0 to {MAX_BUDGET}")
    return limit


def _in_flight() -> QuerySet[ModelCall]:
    return ModelCall.objects.filter(status=ModelCall.Status.IN_FLIGHT)


def _hold() -> datetime:
    return timezone.now() + timedelta(seconds=HOLD_SECONDS)
