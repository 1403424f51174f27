from collections import defaultdict
from typing import Any, NamedTuple

from django.core.management.base import CommandParser

from arena.management.base import WolfcastCommand
from arena.management.filters import add_filters, add_kind, filters_in, no_games
from arena.management.tables import text_table
from arena.presentation.data.rows import Row, batches
from games.queries.filtered import filtered_games


class _Kind(NamedTuple):
    name: str
    board: str
    no_winner: str
    # Each camp's heading. A debate's judges are in none.
    camps: dict[str, str]


_KINDS = {
    "werewolf": _Kind("Game", "Board", "draw", {"village": "Village", "wolves": "Wolves"}),
    "debate": _Kind("Debate", "Protocol", "not established", {"a": "A", "b": "B", "": "Judges"}),
}


class Command(WolfcastCommand):
    help = "List the finished games and debates, oldest first, by the leaderboard's filters."

    def add_arguments(self, parser: CommandParser) -> None:
        add_filters(parser)
        add_kind(parser)
        self.add_json_argument(parser)

    def handle(self, *, kind: str, **options: Any) -> None:
        filters = filters_in(options)
        lines: dict[str, list[list[str]]] = defaultdict(list)
        games = filtered_games(filters, kind)
        if not games.exists():
            self.say(no_games(filters, kind))
            return
        for batch in batches(games):
            for game in batch.games:
                seats = batch.seats[game["game"]]
                if self.as_json:
                    players = [{k: v for k, v in seat.items() if k != "game"} for seat in seats]
                    self.report({**game, "players": players}, "")
                else:
                    lines[game["kind"]].append(_line(game, seats))
        tables = [_table(_KINDS[each], lines[each]) for each in _KINDS if each in lines]
        if tables:
            self.report({}, "\n\n".join(tables))


def _table(kind: _Kind, lines: list[list[str]]) -> str:
    headings = [kind.name, "Ended (UTC)", "Pool", kind.board, "Language", "Winner"]
    headings += kind.camps.values()
    return text_table(headings, lines, words=len(headings))


def _line(game: Row, seats: list[Row]) -> list[str]:
    kind = _KINDS[game["kind"]]
    unrated = " (unrated)" if game["pool"] and not game["rated"] else ""
    return [
        game["game"],
        game["finished_at"][:16].replace("T", " "),
        (game["pool"] or "–") + unrated,
        game["board"],
        game["language"],
        game["winner"] or kind.no_winner,
        *(
            ", ".join(sorted({seat["entrant"] for seat in seats if (seat["camp"] or "") == camp}))
            for camp in kind.camps
        ),
    ]
