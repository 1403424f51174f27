"""What the commands that call models share: amounts of money, and what a game has cost."""

from argparse import ArgumentTypeError
from decimal import Decimal, InvalidOperation
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser

from arena.management.game_command import GameCommand
from arena.publishing.queries import public_url
from arena.seats.models import LiveTable
from arena.seats.queries import people_of, seats_of
from games.core.languages import LANGUAGES
from games.models import Game
from games.models.calls import dollars
from games.queries.usage import usage_of
from games.werewolf.rules.board import DEFAULT_BOARD, builtin_boards


def amount(text: str) -> Decimal:
    """An argument type for US dollars."""
    try:
        value = Decimal(text.strip().removeprefix("$"))
        if value.is_finite() and value >= 0:
            return value
    except InvalidOperation:
        pass
    raise ArgumentTypeError(f"{text!r} is not an amount of US dollars, such as 2.50")


def add_budget(parser: CommandParser, help: str) -> None:
    parser.add_argument("--budget", type=amount, metavar="DOLLARS", help=help)


def names(text: str) -> list[str]:
    """An argument type for a list with commas."""
    listed = [name.strip() for name in text.replace("，", ",").split(",") if name.strip()]
    if not listed:
        raise ArgumentTypeError("name at least one model")
    return listed


def add_table_arguments(parser: CommandParser) -> None:
    parser.add_argument(
        "--board",
        default=DEFAULT_BOARD,
        help=f"{', '.join(builtin_boards())}, or a TOML file (default: {DEFAULT_BOARD})",
    )
    parser.add_argument("--language", choices=LANGUAGES, default="en", help="default: en")


class PlayingCommand(GameCommand):
    def report_links(self, table: LiveTable) -> None:
        seats = [public_url(seat.get_absolute_url()) for seat in seats_of(table.game)]
        spectators = public_url(table.spectators_path()) if table.open_to_spectators else None
        lines = [f"Player {number}: {link}" for number, link in enumerate(seats, 1)]
        lines += [f"Spectators: {spectators}"] if spectators else []
        self.report({"id": table.pk, "seats": seats, "spectators": spectators}, "\n".join(lines))
        self.say(
            f"Links work while `wolfcast serve` runs with the same data at "
            f"{settings.WOLFCAST_SITE_URL} (WOLFCAST_SITE_URL)."
        )
        if seats:
            self.say(
                "Give each person one, and nobody else. The game begins when all have sat down.\n"
                "This command follows it to the end; without it, the server's workers go on."
            )

    def report_game(self, game: Game, **extra: Any) -> None:
        game.refresh_from_db()
        usage = usage_of(game.calls.all())
        invalid = game.answers.filter(answer__fault="invalid_reply").count()
        if game.status != Game.Status.FINISHED and people_of(game).exists():
            extra["seed"] = None  # It gives the deal away, and the operator may be playing.
        super().report_game(
            game,
            calls=usage.calls,
            input_tokens=usage.input_tokens,
            output_tokens=usage.output_tokens,
            cost=usage.cost,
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
