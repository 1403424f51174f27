import hashlib
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Any

from django.db.models import Count, Q, QuerySet
from django.utils.text import slugify

from games.files.decoding import Note
from games.files.toml_files import read_toml
from games.models import Contestant, Fixture, Game, ModelCall, Round, Tournament
from games.queries.boards import find_board
from games.queries.usage import usage_of
from games.werewolf.rules.board import Board, builtin_boards
from games.werewolf.tournaments.schedules import Lineup
from games.werewolf.tournaments.spec import Spec, read_spec

_DONE = Q(game__isnull=False, drama__isnull=False)


@dataclass(frozen=True, slots=True)
class Plan:
    slug: str
    spec: Spec
    board: Board
    # By name. None for a bot.
    contestants: dict[str, Contestant | None]
    # With a precision, only those that are known before the results are.
    lineups: list[Lineup]
    # For each model that joined later, the number of games before it.
    challengers: dict[str, int]
    # The games that the challengers still lack after these.
    owed: int
    existing: Tournament | None


@dataclass(frozen=True, slots=True)
class Progress:
    games: int
    done: int

    @property
    def finished(self) -> bool:
        return self.done == self.games


def read_tournament(path: Path, note: Note) -> tuple[Spec, Board]:
    """A tournament's file. A board's file that it names is looked for beside it."""

    def with_board(settings: dict[str, Any]) -> tuple[Spec, Board]:
        spec = read_spec({"name": path.stem[:100], **settings})
        beside = path.parent / spec.board
        is_beside = spec.board not in builtin_boards() and beside.is_file()
        return spec, find_board(str(beside) if is_beside else spec.board, note)

    return read_toml(path, with_board, note)


def slug_of(name: str) -> str:
    words = slugify(name.replace(".", "-"), allow_unicode=True)[:120]
    return words or hashlib.sha256(name.encode()).hexdigest()[:8]


def progress_of(tournament: Tournament) -> Progress:
    counts = tournament.fixtures.aggregate(games=Count("pk"), done=Count("pk", filter=_DONE))
    return Progress(**counts)


def stopping_early() -> set[int]:
    """The ids of the tournaments that have, or had, a wanted precision."""
    wanted = Tournament.objects.filter(evolution=None).values_list("pk", "spec_data__precision")
    had = Round.objects.exclude(precision=None).values_list("tournament", flat=True)
    return {pk for pk, precision in wanted if precision}.union(had)


def cost_of(tournament: Tournament) -> Decimal | None:
    """None if a price is unknown."""
    return usage_of(ModelCall.objects.filter(game__fixtures__tournament=tournament)).cost


def lineups_of(tournament: Tournament) -> list[Lineup]:
    scheduled = tournament.fixtures.values_list("seed", "lineup")
    return [Lineup(seed, tuple(models)) for seed, models in scheduled]


def open_fixtures(tournament: Tournament) -> QuerySet[Fixture]:
    return tournament.fixtures.exclude(_DONE).select_related("game")


def most_dramatic(tournament: Tournament) -> QuerySet[Game]:
    """Its finished games, by the summed weight of their highlights."""
    games = Game.objects.filter(fixtures__tournament=tournament, fixtures__drama__isnull=False)
    return games.order_by("-fixtures__drama", "pk")
