"""Fit the standings of every scope whose games have changed, and store them for the pages."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from statistics import fmean
from typing import Any

import numpy as np
from django.utils import timezone

from games.core.players import CONTESTANT_KINDS
from games.models import Player
from games.models.standings import POOLED, Pool, Standing, Standings
from games.queries.entrants import Entrant
from games.queries.movement import earlier_standing
from games.queries.rated import (
    Scope,
    Selection,
    scored_tables,
    seats_of,
    selections,
    stored_digests,
)
from games.ratings.bradley_terry import fit_ratings
from games.ratings.editions import newest_first
from games.ratings.elo import elo_histories
from games.ratings.intervals import rate_of
from games.ratings.results import Result
from games.werewolf.scoring.pooling import pool
from games.werewolf.scoring.profiles import Point, SeatRow, meetings_in, profile_of, thinned
from games.werewolf.scoring.scorecard import SCORER_VERSION
from games.work import Work

# The time of a fit grows with the square of this. The least active beyond it share one term.
MAX_ENTRANTS = 200
_OTHERS = ""
# Others at the same tables are fitted too, so that beating them counts for what it is worth.
_LISTED_KINDS: dict[str, Sequence[str]] = {
    Pool.MODELS: CONTESTANT_KINDS,
    Pool.PEOPLE: [Player.Kind.HUMAN],
}
_OUTCOMES = {"village": 1.0, "wolves": 0.0, "": 0.5}

Tables = Mapping[str, Sequence[tuple[Entrant, str]]]


def refit_standings(work: Work) -> None:
    wanted, stored = selections(), stored_digests()
    stale = [scope for scope, chosen in wanted.items() if stored.get(scope) != chosen.digest]
    # Scopes often hold the same games, as when all are in one language.
    alike = defaultdict(list)
    for scope in stale:
        alike[scope.pool, wanted[scope].digest].append(scope)
    tables = scored_tables() if stale else {}
    fits: list[_Fitting] = []
    for scopes in alike.values():
        work.progress(len(fits), 2 * len(alike))
        fits.append(_Fitting(scopes, wanted[scopes[0]], tables))
    # An entrant at a time, because the seats of all at once would fill the memory.
    entrants = {entrant for fit in fits for entrant in fit.listed}
    for done, entrant in enumerate(entrants):
        work.progress(len(entrants) + done, 2 * len(entrants))
        seats = seats_of(entrant)
        for fit in fits:
            if entrant in fit.listed:
                fit.add_row(entrant, seats)
    with work.saving():
        for scope in stored.keys() - wanted.keys():
            Standings.objects.filter(**scope._asdict()).delete()
        for fit in fits:
            fit.save()


class _Fitting:
    def __init__(self, scopes: list[Scope], selection: Selection, tables: Tables) -> None:
        self._scopes, self._digest = scopes, selection.digest
        games = [game for game in selection.games if game.id in tables]  # Unless deleted since.
        self._rated = [game for game in games if game.rated]
        self._is_rated = {game.id: game.rated for game in games}
        self._edition_of = {game.id: game.edition for game in games}
        seats = Counter(entrant for game in self._rated for entrant, _ in tables[game.id])
        fitted = set(sorted(seats, key=lambda e: (-seats[e], e.key))[:MAX_ENTRANTS])
        kinds = _LISTED_KINDS.get(scopes[0].pool)
        self.listed = {entrant for entrant in fitted if not kinds or entrant.kind in kinds}

        def side(game_id: str, camp: str) -> tuple[str, ...]:
            return tuple(
                e.key if e in fitted else _OTHERS for e, at in tables[game_id] if at == camp
            )

        results = [
            Result(g.board, side(g.id, "village"), side(g.id, "wolves"), _OUTCOMES[g.winner])
            for g in self._rated
        ]
        self._fit = fit_ratings(results, {entrant.key for entrant in self.listed})
        self._histories = elo_histories(results)
        self._meetings = meetings_in(results)
        self._earlier = earlier_standing(scopes[0], self._rated, results, self._fit.ratings)
        self._rows: list[dict[str, Any]] = []

    def add_row(self, entrant: Entrant, all_seats: Sequence[SeatRow]) -> None:
        played = [seat for seat in all_seats if seat["game"] in self._is_rated]
        seats = [seat for seat in played if self._is_rated[seat["game"]]]
        if not seats:
            return
        pooled = pool(seats)
        # Unrated games count here, or the column would hide the worst of what it is to show.
        game_of_seat = np.unique([seat["game"] for seat in played], return_inverse=True)[1]
        invalid, decisions = (
            np.bincount(game_of_seat, [seat[column] for seat in played])
            for column in ("invalid_replies", "decisions")
        )
        figures = {**pooled.figures, "invalid_rate": rate_of(invalid, decisions)}
        history = [
            Point(count, self._rated[position].day.isoformat(), round(elo, 1))
            for count, (position, elo) in thinned([*enumerate(self._histories[entrant.key], 1)])
        ]
        profile = profile_of(seats, self._meetings.get(entrant.key, {}), history)
        costs = [seat["cost"] for seat in seats]
        row = {
            **asdict(entrant),
            "games": pooled.games,
            "unrated_games": len(decisions) - pooled.games,
            "editions": newest_first(self._edition_of[seat["game"]] for seat in played),
            "cost": None if None in costs else fmean(costs),
            "pooled_data": POOLED.dump_python(replace(pooled, figures=figures), mode="json"),
            "profile_data": profile.model_dump(mode="json"),
        }
        if rating := self._fit.ratings.get(entrant.key):
            row |= {
                "rating": rating.value,
                "rating_low": rating.low,
                "rating_high": rating.high,
                "rank": rating.rank,
                "best_rank": rating.best_rank,
                "worst_rank": rating.worst_rank,
                "contested_games": rating.contested,
                "elo": history[-1].elo,
            }
        self._rows.append(row)

    def save(self) -> None:
        fields = {
            "digest": self._digest,
            "games": len(self._rated),
            "unrated_games": len(self._is_rated) - len(self._rated),
            "advantages": {board: asdict(lead) for board, lead in self._fit.advantages.items()},
            "scorer_versions": [SCORER_VERSION],
            "editions": newest_first(self._edition_of.values()),
            "fitted_at": timezone.now(),
            **self._earlier,
        }
        for scope in self._scopes:
            # It keeps its id, so a page that has just found it still finds rows.
            standings, _ = Standings.objects.update_or_create(**scope._asdict(), defaults=fields)
            standings.rows.all().delete()
            Standing.objects.bulk_create(Standing(standings=standings, **row) for row in self._rows)
