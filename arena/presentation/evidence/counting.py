"""The games behind a figure, and what each adds to it.

Nothing here knows a contest's rules. A contest gives its games, the seats that count in them,
and a `Measure`.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Aggregate, Count, FloatField, Prefetch, Q, QuerySet, Sum
from django.db.models.expressions import Combinable
from django.db.models.functions import Cast

from arena.presentation.score_columns import Column
from games.models import Game, Player


@dataclass(frozen=True, slots=True)
class Measure:
    """A figure is `scale` × the sum of `amount` ÷ the sum of `of`, both expressions of a seat.

    Without `of` it is the sum alone, and without `amount` the number of games.
    """

    column: Column
    amount: Combinable | None = None
    of: Combinable | None = None
    scale: int = 1


@dataclass(frozen=True, slots=True)
class Tally:
    games: int
    amount: float | None = None
    of: float | None = None


@dataclass(frozen=True, slots=True)
class Seat:
    player: Player
    counted: bool


@dataclass(frozen=True, slots=True)
class Line:
    game: Game
    seats: list[Seat]
    tally: Tally


class Recount:
    """`seats` is None for a figure of a whole table. `readable` are the games that may be shown."""

    def __init__(
        self,
        measure: Measure,
        games: QuerySet[Game],
        seats: QuerySet[Player] | None,
        readable: QuerySet[Game],
    ) -> None:
        self.measure, self._readable, self._whole = measure, readable, seats is None
        given = {"amount": measure.amount, "of": measure.of}
        parts = {name: Cast(part, FloatField()) for name, part in given.items() if part is not None}
        self._parts = list(parts)
        self._seats = (Player.objects.all() if seats is None else seats).annotate(**parts)
        if parts:
            self._seats = self._seats.filter(**{f"{self._parts[-1]}__gt": 0})
        self._games = games

    @property
    def total(self) -> Tally:
        return self._tallies["total"]

    @property
    def hidden(self) -> Tally:
        """What the games that are not listed add, so that a recount comes out."""
        return self._tallies["hidden"]

    @property
    def value(self) -> float | None:
        total = self.total
        if self.measure.amount is None:
            return total.games
        if self.measure.of is None or total.amount is None:
            return total.amount
        return self.measure.scale * total.amount / total.of if total.of else None

    def listed(self) -> QuerySet[Game]:
        """For the caller to order and cut, and to pass to `lines`."""
        counted = self._seats.filter(game__in=self._games).values("game")
        players = Player.objects.select_related("contestant", "playbook")
        return (
            self._readable.filter(pk__in=counted)
            .select_related("match")
            .defer("setup", "match__card")
            .prefetch_related(Prefetch("players", players))
        )

    def lines(self, games: Iterable[Game]) -> list[Line]:
        games = list(games)
        rows = [] if self._whole else self._seats.filter(game__in=games).values("pk", *self._parts)
        counted = {row["pk"]: row for row in rows}

        def line(game: Game) -> Line:
            seats = [Seat(p, p.pk in counted) for p in game.players.all()]
            own = [counted[seat.player.pk] for seat in seats if seat.counted]
            sums = {part: sum(row[part] or 0 for row in own) for part in self._parts}
            return Line(game, seats, Tally(1, **sums))

        return [line(game) for game in games]

    @cached_property
    def _tallies(self) -> dict[str, Tally]:
        """In one query, since finding the games is most of the work."""
        shares = {"total": None, "hidden": ~Q(game__in=self._readable)}
        sums: dict[str, Aggregate] = {}
        for share, only in shares.items():
            sums[share] = Count("game", distinct=True, filter=only)
            sums |= {f"{share}_{part}": Sum(part, default=0.0, filter=only) for part in self._parts}
        found = self._seats.filter(game__in=self._games).aggregate(**sums)
        return {
            share: Tally(found[share], *(found[f"{share}_{part}"] for part in self._parts))
            for share in shares
        }
