"""The finished debates that a report counts."""

from dataclasses import dataclass

from django.db.models import QuerySet

from games.models import Game
from games.models.standings import Pool
from games.queries.rated import in_pool


@dataclass(frozen=True, slots=True)
class DebateFilters:
    """An empty language or topic means all."""

    pool: str = Pool.MODELS.value
    language: str = ""
    topic: str = ""


def counted_debates(filters: DebateFilters) -> QuerySet[Game]:
    debates = Game.objects.filter(
        kind=Game.Kind.DEBATE, status=Game.Status.FINISHED, language__startswith=filters.language
    )
    if filters.topic:
        debates = debates.filter(setup__topic=filters.topic)
    return in_pool(debates, filters.pool)


def pools_with_debates() -> list[Pool]:
    return [pool for pool in Pool if counted_debates(DebateFilters(pool)).exists()]
