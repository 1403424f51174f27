from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from arena.management.base import WolfcastCommand
from arena.operations.backup import restore
from games.models import Game


class Command(WolfcastCommand):
    help = "Fill an empty installation from a backup, on SQLite or PostgreSQL."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path, help="what `wolfcast backup` wrote")
        self.add_json_argument(parser)

    def handle(self, *, file: Path, **options: Any) -> None:
        with self.progress_bar("Restoring") as work:
            restore(file, work)
        games = Game.objects.count()
        self.report({"games": games}, f"Restored {file}. Games: {games}.")
