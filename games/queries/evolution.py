from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal
from statistics import fmean
from typing import Any

from django.db.models import QuerySet

from games.models import Contestant, ModelCall, SeatScore
from games.models.evolution import Evolution, Generation
from games.queries.usage import usage_of
from games.ratings.intervals import mean_of
from games.werewolf.playbooks.deals import deals_of, sides_of
from games.werewolf.playbooks.settings import Settings
from games.werewolf.playbooks.trial import Change, Outcome, Pairs
from games.werewolf.scoring.columns import DIMENSIONS, SCORER_VERSION

_DIFFERENCE_RANGE = (-10.0, 10.0)

Seats = Sequence[dict[str, Any]]


def generations_of(contestant: Contestant) -> QuerySet[Generation]:
    generations = Generation.objects.filter(evolution__contestant=contestant)
    return generations.select_related("incumbent", "candidate")


def open_generation(evolution: Evolution) -> Generation | None:
    return evolution.generations.filter(verdict="").first()


def generations_done(evolution: Evolution) -> int:
    return evolution.generations.exclude(verdict__in=["", Generation.Verdict.ABANDONED]).count()


def games_left(evolution: Evolution) -> int:
    """Counts the whole practice or trial under way, and all later ones."""
    settings, begun = evolution.settings, open_generation(evolution)
    first = generations_done(evolution) + 1 + bool(begun)
    planned = [settings.of_generation(nth) for nth in range(first, settings.generations + 1)]
    games = sum(map(_games_in, planned))
    if begun:
        games += 2 * begun.settings.games if begun.trial_id else _games_in(begun.settings)
    return games


def _games_in(settings: Settings) -> int:
    return settings.practice_games + 2 * settings.games


def evolution_cost(evolution: Evolution) -> Decimal | None:
    """None if a price is unknown."""
    return usage_of(ModelCall.objects.filter(game__fixtures__tournament__evolution=evolution)).cost


def outcome_of(generation: Generation) -> Outcome:
    """The comparison, once every game of the trial is played and scored."""
    assert generation.trial
    rows = SeatScore.objects.filter(score__game__fixtures__tournament=generation.trial)
    seats = defaultdict(list)
    columns = ("score_id", "score__scorer_version", "player__camp", "village_wins", "wolf_wins")
    for row in rows.values(*columns, *DIMENSIONS):
        seats[row["score_id"], row["player__camp"]].append(row)
    games = iter(generation.trial.fixtures.values_list("game", flat=True))
    deals = []
    for index, deal in enumerate(deals_of(generation.settings, generation.number, "trial")):
        played = {side: seats[next(games), deal.camp] for side in sides_of(index)}
        deals.append((played["candidate"], played["incumbent"]))
    pairs = Pairs.count((_won(candidate), _won(incumbent)) for candidate, incumbent in deals)
    dimensions = {name: _change(name, deals) for name in DIMENSIONS}
    return Outcome(
        pairs=pairs, interval=pairs.interval, dimensions=dimensions, scorer_version=SCORER_VERSION
    )


def _won(seats: Seats) -> bool:
    return bool(seats[0]["village_wins"] or seats[0]["wolf_wins"])


def _change(dimension: str, deals: Sequence[tuple[Seats, Seats]]) -> Change | None:
    def scores(seats: Seats) -> list[float]:
        # A trial may have begun before an upgrade.
        current = [seat for seat in seats if seat["score__scorer_version"] == SCORER_VERSION]
        return [seat[dimension] for seat in current if seat[dimension] is not None]

    scored = [(scores(candidate), scores(incumbent)) for candidate, incumbent in deals]
    means = [(fmean(new), fmean(old)) for new, old in scored if new and old]
    difference = mean_of([new - old for new, old in means], [1] * len(means), _DIFFERENCE_RANGE)
    if difference is None:
        return None
    candidate, incumbent = map(fmean, zip(*means, strict=True))
    return Change(incumbent=incumbent, candidate=candidate, difference=difference)
