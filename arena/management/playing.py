"""What the commands that call models share: amounts of money, and what a game has cost."""

from argparse import ArgumentTypeError
from decimal import Decimal, InvalidOperation
from typing import Any

from arena.management.producing import GameCommand
from games.models import Game
from games.models.calls import dollars
from games.queries.playing import usage_of


def amount(text: str) -> Decimal:
    """An argument type for US dollars."""
    try:
        value = Decimal(text.strip().removeprefix("$"))
        if value.is_finite() and value >= 0:
            return value
    except InvalidOperation:
        pass
    raise ArgumentTypeError(f"{text!r} is not an amount of US dollars, such as 2.50")


def names(text: str) -> list[str]:
    """An argument type for a list with commas."""
    listed = [name.strip() for name in text.replace("，", ",").split(",") if name.strip()]
    if not listed:
        raise ArgumentTypeError("name at least one model")
    return listed


class PlayingCommand(GameCommand):
    def report_game(self, game: Game, **extra: Any) -> None:
        game.refresh_from_db()
        usage = usage_of(game.calls.all())
        invalid = game.answers.filter(answer__fault="invalid_reply").count()
        super().report_game(
            game,
            calls=usage.calls,
            input_tokens=usage.input_tokens,
            output_tokens=usage.output_tokens,
            cost=None if usage.cost is None else float(usage.cost),
            invalid_replies=invalid,
            pause_reason=game.pause_reason or None,
            **extra,
        )
        if usage.calls:
            self.say(
                f"  {usage.calls} calls, {usage.input_tokens:,} tokens in and "
                f"{usage.output_tokens:,} out, cost {dollars(usage.cost)}, "
                f"{invalid} passed for an invalid reply"
            )
        if game.status != Game.Status.FINISHED:
            self.say(f"  Nothing is lost. To go on: wolfcast resume {game.id}")
