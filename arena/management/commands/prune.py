from datetime import timedelta
from typing import Any

from django.core.management.base import CommandParser

from arena.management.base import WolfcastCommand, whole_number
from arena.operations.pruning import prune


class Command(WolfcastCommand):
    help = "Delete generated files that nothing uses: outdated audio, covers, video and clips."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--days", type=whole_number(1, 36500), default=7, help="spare younger files; default: 7"
        )
        parser.add_argument("--dry-run", action="store_true", help="only say what would go")
        self.add_json_argument(parser)

    def handle(self, *, days: int, dry_run: bool, **options: Any) -> None:
        with self.progress_bar("Pruning") as work:
            pruned = prune(timedelta(days=days), work, dry_run=dry_run)
        verb = "Would delete" if dry_run else "Deleted"
        self.report(
            {"files": pruned.files, "bytes": pruned.size, "deleted": not dry_run},
            f"{verb} {len(pruned.files)} files, {pruned.size / 1e6:.1f} MB.",
        )
