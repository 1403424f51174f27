from typing import Any

from django.core.management.base import CommandParser

from arena.management.base import WolfcastCommand
from arena.management.filters import add_filters, filters_in, no_games
from arena.management.tables import text_table
from arena.presentation.data.rows import Row, batches
from games.queries.filtered import filtered_games

_HEADINGS = ("Game", "Ended (UTC)", "Pool", "Board", "Language", "Winner", "Village", "Wolves")


class Command(WolfcastCommand):
    help = "List the finished games, oldest first. It takes the leaderboard's filters."

    def add_arguments(self, parser: CommandParser) -> None:
        add_filters(parser)
        self.add_json_argument(parser)

    def handle(self, **options: Any) -> None:
        filters, lines = filters_in(options), []
        games = filtered_games(filters)
        if not games.exists():
            self.say(no_games(filters))
            return
        for batch in batches(games):
            for game in batch.games:
                seats = batch.seats[game["game"]]
                if self.as_json:
                    players = [{k: v for k, v in seat.items() if k != "game"} for seat in seats]
                    self.report({**game, "players": players}, "")
                else:
                    lines.append(_line(game, seats))
        if lines:
            self.report({}, text_table(_HEADINGS, lines, words=len(_HEADINGS)))


def _line(game: Row, seats: list[Row]) -> list[str]:
    unrated = " (unrated)" if game["pool"] and not game["rated"] else ""
    return [
        game["game"],
        game["finished_at"][:16].replace("T", " "),
        (game["pool"] or "–") + unrated,
        game["board"],
        game["language"],
        game["winner"] or "draw",
        *(
            ", ".join(sorted({seat["entrant"] for seat in seats if seat["camp"] == camp}))
            for camp in ("village", "wolves")
        ),
    ]
