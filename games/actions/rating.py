"""Fit the standings of every scope whose games have changed, and store them for the pages."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, Self

import numpy as np
from django.utils import timezone
from numpy.typing import NDArray

from games.core.players import CONTESTANT_KINDS
from games.models import Player
from games.models.standings import Pool, Standing, Standings
from games.queries.entrants import Entrant
from games.queries.movement import earlier_standing
from games.queries.rated import (
    OUTCOMES,
    Scope,
    ScoredGame,
    Selection,
    scored_tables,
    seats_of,
    selections,
    stored_digests,
)
from games.ratings.bradley_terry import fit_ratings
from games.ratings.differences import allowing_for_stopping
from games.ratings.editions import newest_first
from games.ratings.elo import elo_histories
from games.ratings.results import Result
from games.werewolf.scoring.columns import SCORER_VERSION
from games.werewolf.scoring.pooling import POOLED, Seats, pool
from games.werewolf.scoring.profiles import Point, meetings_in, profile_of, thinned
from games.work import Work

# The time of a fit grows with the square of this. The least active beyond it share one term.
MAX_ENTRANTS = 200
_OTHERS = ""
# Others at the same tables are fitted too, so that beating them counts for what it is worth.
_LISTED_KINDS: dict[str, Sequence[str]] = {
    Pool.MODELS: CONTESTANT_KINDS,
    Pool.PEOPLE: [Player.Kind.HUMAN],
}


def refit_standings(work: Work) -> None:
    wanted, stored = selections(), stored_digests()
    stale = [scope for scope, chosen in wanted.items() if stored.get(scope) != chosen.digest]
    # Scopes often hold the same games, as when all are in one language.
    alike = defaultdict(list)
    for scope in stale:
        alike[scope.pool, wanted[scope].digest].append(scope)
    tables = _Tables(scored_tables() if stale else {})
    fits: list[_Fitting] = []
    for scopes in alike.values():
        work.progress(len(fits), 2 * len(alike))
        fits.append(_Fitting(scopes, wanted[scopes[0]], tables))
    # An entrant at a time, because the seats of all at once would fill the memory.
    entrants = {entrant for fit in fits for entrant in fit.listed}
    for done, entrant in enumerate(entrants):
        work.progress(len(entrants) + done, 2 * len(entrants))
        career = _Career.of(entrant, tables)
        for fit in fits:
            if entrant in fit.listed:
                fit.add_row(entrant, career)
    with work.saving():
        for scope in stored.keys() - wanted.keys():
            Standings.objects.filter(**scope._asdict()).delete()
        for fit in fits:
            fit.save()


class _Tables:
    """Who sat where in the scored games. A game is in many scopes, and is worked out once."""

    def __init__(self, tables: Mapping[str, Sequence[tuple[Entrant, str]]]) -> None:
        self._tables = tables
        self._results: dict[str, Result] = {}
        self.places = {game_id: place for place, game_id in enumerate(tables)}
        self.entrants = {e.key: e for table in tables.values() for e, _ in table}

    def result(self, game: ScoredGame) -> Result:
        if game.id not in self._results:
            village, wolves = (
                tuple(entrant.key for entrant, at in self._tables[game.id] if at == camp)
                for camp in ("village", "wolves")
            )
            self._results[game.id] = Result(game.board, village, wolves, OUTCOMES[game.winner])
        return self._results[game.id]


@dataclass(frozen=True, slots=True)
class _Career:
    """All of an entrant's seats, and for each its game's place, its role and its cost."""

    seats: Seats
    places: NDArray[np.intp]
    roles: NDArray[np.str_]
    costs: NDArray[np.float64]  # NaN is unknown.

    @classmethod
    def of(cls, entrant: Entrant, tables: _Tables) -> Self:
        # A game that was scored meanwhile waits for the next fit.
        seats = [seat for seat in seats_of(entrant) if seat.game in tables.places]
        return cls(
            Seats.in_games((seat.game for seat in seats), (seat.cells for seat in seats)),
            np.array([tables.places[seat.game] for seat in seats], dtype=np.intp),
            np.array([seat.role for seat in seats], dtype=str),
            np.array([seat.cost for seat in seats], dtype=float),
        )


def _among(result: Result, fitted: set[str]) -> Result:
    if fitted.issuperset(result.first + result.second):
        return result
    first, second = (
        tuple(key if key in fitted else _OTHERS for key in side)
        for side in (result.first, result.second)
    )
    return replace(result, first=first, second=second)


class _Fitting:
    def __init__(self, scopes: list[Scope], selection: Selection, tables: _Tables) -> None:
        self._scopes, self._digest = scopes, selection.digest
        games = [game for game in selection.games if game.id in tables.places]  # Unless deleted.
        self._rated = [game for game in games if game.rated]
        self._edition_at = {tables.places[game.id]: game.edition for game in games}
        self._is_played, self._is_rated = np.zeros((2, len(tables.places)), dtype=bool)
        self._is_played[list(self._edition_at)] = True
        self._is_rated[[tables.places[game.id] for game in self._rated]] = True

        results = [tables.result(game) for game in self._rated]
        seats = Counter(key for result in results for key in result.first + result.second)
        fitted = set(sorted(seats, key=lambda key: (-seats[key], key))[:MAX_ENTRANTS])
        kinds = _LISTED_KINDS.get(scopes[0].pool)
        entrants = (tables.entrants[key] for key in fitted)
        self.listed = {entrant for entrant in entrants if not kinds or entrant.kind in kinds}
        results = [_among(result, fitted) for result in results]
        self._fit = fit_ratings(results, {entrant.key for entrant in self.listed})
        self._histories = {
            key: [(at + 1, history[at]) for at in thinned(range(len(history)))]
            for key, history in elo_histories(results).items()
        }
        self._days = [game.day.isoformat() for game in self._rated]
        self._meetings = meetings_in(results)
        if selection.widened:
            self._fit = allowing_for_stopping(self._fit)
        self._earlier = earlier_standing(scopes[0], self._rated, results, self._fit.ratings)
        self._rows: list[dict[str, Any]] = []

    def add_row(self, entrant: Entrant, career: _Career) -> None:
        played, rated = self._is_played[career.places], self._is_rated[career.places]
        if not rated.any():
            return
        seats, places = career.seats.where(rated), set(career.places[played].tolist())
        pooled = pool(seats)
        # Unrated games count here, or the column would hide the worst of what it is to show.
        every = seats if len(places) == pooled.games else career.seats.where(played)
        figures = {**pooled.figures, "invalid_rate": every.rate("invalid_rate")}
        history = [
            Point(count, self._days[position], round(elo, 1))
            for count, (position, elo) in self._histories[entrant.key]
        ]
        meetings = self._meetings.get(entrant.key, {})
        profile = profile_of(seats, career.roles[rated], meetings, history)
        cost = float(career.costs[rated].mean())
        row = {
            **asdict(entrant),
            "games": pooled.games,
            "unrated_games": len(places) - pooled.games,
            "editions": newest_first({self._edition_at[place] for place in places}),
            "cost": None if np.isnan(cost) else cost,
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
            "unrated_games": len(self._edition_at) - len(self._rated),
            "advantages": {board: asdict(lead) for board, lead in self._fit.advantages.items()},
            "scorer_versions": [SCORER_VERSION],
            "editions": newest_first(self._edition_at.values()),
            "fitted_at": timezone.now(),
            **self._earlier,
        }
        for scope in self._scopes:
            # It keeps its id, so a page that has just found it still finds rows.
            standings, _ = Standings.objects.update_or_create(**scope._asdict(), defaults=fields)
            standings.rows.all().delete()
            Standing.objects.bulk_create(Standing(standings=standings, **row) for row in self._rows)
