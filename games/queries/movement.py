"""How ranks differ from those at the end of an earlier round."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import F

from games.models import Fixture, Round, Standings
from games.queries.rated import Scope, ScoredGame
from games.ratings.bradley_terry import fit_ratings
from games.ratings.results import Result


@dataclass(frozen=True, slots=True)
class Movement:
    since: Round
    # By key, of those that had one then.
    ranks: dict[str, int]


def movement_in(ended: Round) -> Movement | None:
    before = ended.tournament.rounds.filter(number__lt=ended.number).last()
    return Movement(before, before.table.ranks) if before else None


def movement_of(standings: Standings) -> Movement | None:
    """Since the last round that these standings have gone beyond."""
    rounds = Round.objects.select_related("tournament")
    if standings.tournament_id:
        games = standings.games + standings.unrated_games
        before = rounds.filter(tournament=standings.tournament_id, last_fixture__lt=games).last()
        return Movement(before, before.table.ranks) if before else None
    if standings.earlier_round_id and standings.earlier_ranks:
        before = rounds.filter(pk=standings.earlier_round_id).first()
        return Movement(before, standings.earlier_ranks) if before else None
    return None


def earlier_standing(
    scope: Scope, games: Sequence[ScoredGame], results: Sequence[Result], ranked: Collection[str]
) -> dict[str, Any]:
    """The fields from which `movement_of` reads a pool's movement. Each game has its result.

    A round keeps only its own tournament's table, so a pool's ranks at its end are fitted here.
    """
    before = _round_before(games) if scope.pool and games else None
    if before is None:
        return {"earlier_round": None, "earlier_ranks": None}
    played = sum(game.ended_at <= before.ended_at for game in games)
    ratings = fit_ratings(results[:played], ranked).ratings
    return {"earlier_round": before, "earlier_ranks": {key: r.rank for key, r in ratings.items()}}


def _round_before(games: Sequence[ScoredGame]) -> Round | None:
    """The last that had one of these games, and ended before the last of them."""
    ids = {game.id for game in games}
    played = Fixture.objects.filter(
        tournament__rounds__ended_at__gte=games[0].ended_at,
        tournament__rounds__ended_at__lt=games[-1].ended_at,
        tournament__rounds__first_fixture__lte=F("number"),
        tournament__rounds__last_fixture__gte=F("number"),
    )
    found = played.values_list("tournament__rounds__ended_at", "tournament__rounds", "game")
    latest = max(((at, pk) for at, pk, game in found if game in ids), default=None)
    return Round.objects.filter(pk=latest[1]).first() if latest else None
