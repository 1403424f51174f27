from typing import Any

from django.core.management.base import CommandParser

from arena.management.base import WolfcastCommand
from arena.management.filters import add_filters, filters_in
from arena.management.standings import standings_text
from arena.pipeline.stages.ratings import refresh_standings
from arena.presentation.standings.columns import BOARD_COLUMNS
from arena.presentation.standings.documents import standings_csv, standings_document
from arena.presentation.standings.mistakes import table_of
from games.core.errors import WolfcastError
from games.queries.standings import Filters, find_standings


class Command(WolfcastCommand):
    help = "Show the standings, fitting them first if games have been scored since the last fit."

    def add_arguments(self, parser: CommandParser) -> None:
        add_filters(parser, "models, or bots while no model has a rated game", "the newest")
        parser.add_argument(
            "--sort",
            choices=BOARD_COLUMNS,
            default="rating",
            metavar="COLUMN",
            help=f"best first, by one of {', '.join(BOARD_COLUMNS)}",
        )
        self.add_json_argument(parser)
        parser.add_argument("--csv", action="store_true", help="print CSV only")

    def handle(self, *, sort: str, csv: bool, **options: Any) -> None:
        if csv and self.as_json:
            raise WolfcastError("choose one of --json and --csv")
        filters = filters_in(options)
        refresh_standings(self.progress_bar, patient=False)
        standings = find_standings(filters)
        table = table_of(standings, sort)
        if csv:
            self.stdout.write(standings_csv(table), ending="")
        elif standings:
            self.report(standings_document(standings, table), standings_text(standings, table))
        elif filters != Filters():
            self.report(standings_document(None), "No scored game passes these filters.")
        else:
            hint = "`wolfcast play` plays one, and `--pool imports` shows imported games."
            self.report(standings_document(None), f"No model or bot has a scored game yet. {hint}")
