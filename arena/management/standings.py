from django.utils import translation

from arena.management.tables import text_table
from arena.presentation.rounds.findings import move_mark, movement_notice
from arena.presentation.standings.columns import MISTAKES, cell_of, rank_range
from arena.presentation.standings.mistakes import Table, reader_notice, table_of
from arena.presentation.standings.notices import edition_notice, pool_notice
from games.models import Player
from games.models.standings import Standing, Standings
from games.queries.movement import movement_of
from games.queries.standings import ALL_EDITIONS
from games.ratings.results import SETTLED_GAMES

# Several tables, each narrow enough for a terminal: headings by column name.
_RESULTS = {"rating": "Rating", "games": "Games", "invalid_rate": "Invalid", "cost": "Cost a game"}
_MISTAKES = {MISTAKES: "Mistakes per 100 decisions"}
_PLAY = {
    "village_win_rate": "Village wins",
    "wolf_win_rate": "Wolf wins",
    "vote_accuracy": "Votes",
    "skill_efficiency": "God skills",
    "kill_precision": "Kills",
}
_MIND = {
    "first_order": "1st order",
    "second_order": "2nd order",
    "stability": "Stability",
    "dynamic_update": "Update",
    "strategy": "Strategy",
    "depth": "Depth",
}


def standings_text(standings: Standings, table: Table | None = None) -> str:
    table = table or table_of(standings)
    rows = table.rows
    with translation.override("en"):
        title = f"{standings.tournament or standings.get_pool_display()}: {standings.games} rated"
        title += " game" if standings.games == 1 else " games"
        if standings.unrated_games:
            title += f", and {standings.unrated_games} unrated for invalid replies"
        parts = [f"{title}. {pool_notice(standings.pool)}".strip()]
        if notice := edition_notice(standings):
            parts[0] += f"\n{notice}"
            if standings.edition:
                parts[0] += f" `--edition` takes another, or {ALL_EDITIONS}."
        elif standings.editions:
            parts[0] += f" Prompt edition {standings.editions[0]}."
        if not rows:
            return parts[0]
        movement = movement_of(standings)
        ranks = [f"{row.rank or '–'} {move_mark(movement, row.key, row.rank)}" for row in rows]
        ranked = [
            [rank.strip(), rank_range(row), *_cells(row, _RESULTS)]
            for rank, row in zip(ranks, rows, strict=True)
        ]
        parts.append(text_table(["#", "Range", "Player", *_RESULTS.values()], ranked, words=3))
        if movement:
            parts[-1] += f"\n{movement_notice(movement)}"
        for columns in (_PLAY, _MIND):
            parts.append(
                text_table(["Player", *columns.values()], [_cells(r, columns) for r in rows])
            )
        if notice := reader_notice(table.mistakes):
            rates = [_cells(row, _MISTAKES) for row in rows]
            parts.append(f"{text_table(['Player', *_MISTAKES.values()], rates)}\n{notice}")
    note = "In brackets: 95 % intervals."
    if any(row.provisional for row in rows):
        note += f" * Provisional: fewer than {SETTLED_GAMES} games against others."
    return "\n\n".join([*parts, note])


def _cells(row: Standing, columns: dict[str, str]) -> list[str]:
    labels = {
        Player.Kind.BOT.value: " [built-in bot]",
        Player.Kind.HUMAN.value: " [person]",
        Player.Kind.AGENT.value: " [outside agent]",
    }
    name = row.name + labels.get(row.kind, "") + " *" * row.provisional
    cells = [cell_of(row, column) for column in columns]
    brief = columns is _MIND
    return [
        name,
        *(f"{c.text} ({c.interval})" if c.interval and not brief else c.text for c in cells),
    ]
