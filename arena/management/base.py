"""What Wolfcast's commands share: arguments, plain errors, progress and `--json`."""

import json
import os
import sys
from argparse import ArgumentTypeError
from collections.abc import Callable
from contextlib import AbstractContextManager
from decimal import Decimal, InvalidOperation
from functools import cached_property
from io import TextIOWrapper
from typing import TYPE_CHECKING, Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import Error

from arena.outages import outage_behind
from games.core.errors import WolfcastError
from games.core.languages import LANGUAGES
from games.core.records import printable
from games.werewolf.rules.board import DEFAULT_BOARD, builtin_boards
from games.work import Work

if TYPE_CHECKING:
    from rich.console import Console


def whole_number(low: int, high: int) -> Callable[[str], int]:
    """An argument type for a number within bounds."""

    def parse(text: str) -> int:
        try:
            if low <= int(text) <= high:
                return int(text)
        except ValueError:
            pass
        raise ArgumentTypeError(f"{text!r} is not a whole number from {low} to {high}")

    return parse


def add_number(
    parser: CommandParser, flag: str, low: int, high: int, help: str, default: int | None = None
) -> None:
    parser.add_argument(flag, type=whole_number(low, high), metavar="N", default=default, help=help)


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
    add_language(parser)


def add_language(parser: CommandParser) -> None:
    parser.add_argument("--language", choices=LANGUAGES, default="en", help="default: en")


class WolfcastCommand(BaseCommand):
    # Django's checks import every view, which would slow each command's start.
    requires_system_checks: list[str] = []
    suppressed_base_arguments = {
        "--force-color",
        "--no-color",
        "--pythonpath",
        "--settings",
        "--verbosity",
        "--version",
    }
    as_json = False
    after_outage = "Once that is mended, run this command again."

    def add_json_argument(self, parser: CommandParser) -> None:
        parser.add_argument("--json", action="store_true", help="print JSON only")

    def execute(self, *args: Any, **options: Any) -> Any:
        self.as_json = options.get("json", False)
        if isinstance(sys.stdout, TextIOWrapper):
            # JSON is always UTF-8. Text follows the terminal, even one that lacks Chinese.
            sys.stdout.reconfigure(encoding="utf-8" if self.as_json else None, errors="replace")
        self._remarks = options.get("stderr") or sys.stderr
        try:
            return super().execute(*args, **options)
        except BrokenPipeError:
            # The reader (`| head`) has left; Python would complain again when it exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(1)
        except (WolfcastError, OSError, Error) as error:
            outage = outage_behind(error)
            if isinstance(error, Error) and not outage:
                raise
            said = str(error if isinstance(error, WolfcastError) else outage or error)
            advice = f"\n{self.after_outage}" if outage else ""
            raise CommandError(printable(said + advice)) from error

    def say(self, message: str) -> None:
        """A remark for the person at the terminal, on standard error."""
        self._console.print(printable(message))

    def report(self, data: dict[str, Any], text: str) -> None:
        """One result on standard output: `data` with `--json`, and otherwise `text`."""
        if self.as_json:  # Amounts of money are Decimals.
            self.stdout.write(json.dumps(data, ensure_ascii=False, default=float))
        else:
            self.stdout.write(printable(text))
        self.stdout.flush()

    def progress_bar(self, label: str) -> AbstractContextManager[Work]:
        from arena.management.progress import shown_work

        return shown_work(self._console, self.say, label)

    @cached_property
    def _console(self) -> "Console":
        from rich.console import Console  # Slow to import, and many commands make no remark.

        return Console(
            file=self._remarks, markup=False, emoji=False, highlight=False, soft_wrap=True
        )
