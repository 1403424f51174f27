"""Fill a site with published matches: some played and produced, and the rest copies of them.

The copies have every row that a page reads. They lack the rows of single events and beliefs,
which no page reads, and share their originals' files.
"""

from contextlib import nullcontext

from django.apps import apps
from django.db import connection, transaction
from django.db.models import Field

from arena.pipeline.jobs.running import run_now
from games.actions.playing import start_game
from games.actions.tournaments import save_tournament
from games.models import Game
from games.werewolf.agents.bots import BOT_MODELS
from games.werewolf.rules.board import builtin_boards
from games.werewolf.tournaments.spec import Spec
from games.work import Work
from tests.support.matches import add_tone

ORIGINALS, IN_A_TOURNAMENT = 50, 6
_COPIED = (
    *("games.Game", "games.SealedLog", "games.Player", "games.Score", "games.SeatScore"),
    *("games.Tournament", "games.Fixture"),
    *("summaries.Summary", "summaries.Verdict", "media.Recording", "media.Cover"),
    *("summaries.Reading", "summaries.FoundMistake"),
    *("arena.Match", "arena.Revision", "arena.Term", "arena.Change"),
)
_ID_STRIDE = 1_000_000


def play_originals() -> None:
    boards = list(builtin_boards().values())
    for seed in range(ORIGINALS - IN_A_TOURNAMENT):
        language = "zh" if seed % 3 == 0 else "en"
        start_game(boards[seed % len(boards)], BOT_MODELS, language=language, seed=seed)
    spec = Spec(name="Cup", models=BOT_MODELS, games=IN_A_TOURNAMENT, seed=ORIGINALS)
    _run(["tournament"], str(save_tournament(spec, builtin_boards()[spec.board]).pk))
    for game in Game.objects.order_by("created_at"):
        _run(["score", "story", "covers", "publish"], game)
        add_tone(Game.objects.get(pk=game.pk).match)
    keep_originals()


def keep_originals() -> None:
    """The games that there are now, ORIGINALS in number, are those that `grow_to` copies."""
    with connection.cursor() as cursor:
        for label in _COPIED:
            table = apps.get_model(label)._meta.db_table
            cursor.execute(f"CREATE TABLE original_{table} AS SELECT * FROM {table}")


def grow_to(games: int) -> None:
    with transaction.atomic(), connection.cursor() as cursor:
        for copy in range(Game.objects.count() // ORIGINALS, games // ORIGINALS):
            for label in _COPIED:
                meta = apps.get_model(label)._meta
                columns = ", ".join(f'"{field.column}"' for field in meta.concrete_fields)
                values = ", ".join(_copied(field, copy) for field in meta.concrete_fields)
                cursor.execute(
                    f"INSERT INTO {meta.db_table} ({columns})"
                    f" SELECT {values} FROM original_{meta.db_table}"
                )


def _run(stages: list[str], subject: Game | str) -> None:
    run_now(stages, subject, lambda _: nullcontext(Work()))


def _copied(field: Field, copy: int) -> str:
    """The SQL for a column's value in a copy."""
    column, target = f'"{field.column}"', field
    while target.is_relation:
        target = target.target_field
    if field.name == "published_at":
        return f"strftime('%Y-%m-%d %H:%M:%f', {column}, '-{copy} hours') || '001'"
    if field.name == "slug":
        return f"{column} || '-{copy}'"
    if field.name == "game_id" or target is Game._meta.pk:
        return f"substr({column}, 1, 7) || '{copy:03}'"
    if target.primary_key and target.model._meta.label in _COPIED:
        return f"{column} + {copy * _ID_STRIDE}"
    return column
