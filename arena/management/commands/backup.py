from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from arena.management.base import WolfcastCommand
from arena.operations.backup import back_up


class Command(WolfcastCommand):
    help = "Write the database, the generated files and the secret key into one zip file."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path, help="the zip file to write")
        self.add_json_argument(parser)

    def handle(self, *, file: Path, **options: Any) -> None:
        with self.progress_bar("Backing up") as work:
            back_up(file, work)
        size = file.stat().st_size
        self.report(
            {"file": str(file.resolve()), "bytes": size},
            f"Wrote {file} ({size / 1e6:.1f} MB). It holds the secret key: keep it private.",
        )
