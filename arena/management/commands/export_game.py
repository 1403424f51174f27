import io
import sys
from typing import Any

from django.core.management.base import CommandParser

from arena.management.base import WolfcastCommand
from games.queries.games import get_game


class Command(WolfcastCommand):
    help = "Print a finished game's log as JSON, in UTF-8."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("id", metavar="ID", help="the game's id")
        parser.add_argument("--json", action="store_true", help="print the log on one line")

    def handle(self, *, id: str, **options: Any) -> None:
        document = get_game(id).as_played.any_log.model_dump_json(
            indent=None if self.as_json else 2
        )
        if not options.get("stdout") and isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")
        self.stdout.write(document)
        self.stdout.flush()
