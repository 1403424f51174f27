from dataclasses import fields
from typing import Any

from django.core.management.base import CommandParser

from arena.management.base import WolfcastCommand
from arena.management.standings import slug_named, standings_text
from arena.pipeline.stages.ratings import refresh_standings
from arena.presentation.standings.columns import BOARD_COLUMNS
from arena.presentation.standings.documents import standings_csv, standings_document
from arena.presentation.standings.mistakes import table_of
from games.core.errors import WolfcastError
from games.core.records import printable
from games.models.standings import Pool, Season
from games.models.tournaments import Tournament
from games.queries.standings import ALL_EDITIONS, Filters, find_standings


class Command(WolfcastCommand):
    help = "Show the standings, fitting them first if games have been scored since the last fit."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--pool",
            choices=Pool.values,
            help="default: models, or bots while no model has a rated game",
        )
        parser.add_argument("--board", metavar="NAME", help="only games on this board")
        parser.add_argument("--language", metavar="CODE", help="only games in this language")
        parser.add_argument(
            "--edition",
            metavar="N",
            help=f"this edition of the prompts, or {ALL_EDITIONS}; default: the newest",
        )
        period = parser.add_mutually_exclusive_group()
        period.add_argument("--season", metavar="NAME", help="only the games of this season")
        period.add_argument("--tournament", metavar="NAME", help="this tournament's standings")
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
        given = {field.name: printable(options[field.name] or "") for field in fields(Filters)}
        given["season"] = slug_named(Season, given["season"])
        given["tournament"] = slug_named(Tournament, given["tournament"])
        refresh_standings(self.progress_bar, patient=False)
        standings = find_standings(Filters(**given))
        table = table_of(standings, sort)
        if csv:
            self.stdout.write(standings_csv(table), ending="")
        elif standings:
            self.report(standings_document(standings, table), standings_text(standings, table))
        elif any(given.values()):
            self.report(standings_document(None), "No scored game passes these filters.")
        else:
            hint = "`wolfcast play` plays one, and `--pool imports` shows imported games."
            self.report(standings_document(None), f"No model or bot has a scored game yet. {hint}")
