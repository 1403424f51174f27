from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from arena.management.base import WolfcastCommand
from arena.management.filters import add_filters, add_kind, filters_in, no_games
from arena.management.tables import text_table
from arena.operations.exporting import export_data
from arena.pipeline.stages.ratings import refresh_standings
from arena.presentation.data.schema import TABLES
from games.queries.scores import outdated_games

_REASONS = {
    "person": "with a person who has not agreed",
    "withdrawn": "withdrawn",
    "hidden": "with hidden lines",
    "held": "sent by a partner and not accepted",
}


class Command(WolfcastCommand):
    help = "Write finished games and debates as CSV tables and logs, by the leaderboard's filters."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", type=Path, metavar="FOLDER", help="a new or empty folder")
        add_filters(parser)
        add_kind(parser)
        parser.add_argument(
            "--private",
            action="store_true",
            help="also games that are withdrawn, unaccepted, partly hidden or without consent, "
            "and the evidence of debates",
        )
        self.add_json_argument(parser)

    def handle(self, *, folder: Path, kind: str, private: bool, **options: Any) -> None:
        filters = filters_in(options)
        if outdated_games():  # The fit scores them again, so no table mixes two scorers.
            refresh_standings(self.progress_bar)
        with self.progress_bar("Exporting") as work:
            export = export_data(folder, filters, work, kind=kind, private=private)
        if export.left_out:
            counts = ", ".join(f"{count} {_REASONS[why]}" for why, count in export.left_out.items())
            self.say(f"Private games are left out: {counts}. --private includes them.")
        elif not export.rows["games"]:
            self.say(no_games(filters, kind))
        files = text_table(["Table", "Rows"], [[t.path, export.rows[t.name]] for t in TABLES])
        self.report(
            {"folder": str(folder), "rows": export.rows, "left_out": export.left_out.total()},
            f"{files}\n\nWritten to {folder}, with logs/ and datapackage.json.",
        )
