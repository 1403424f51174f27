"""How often each entrant of a table errs, over games that one reader has looked through."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from django.db.models import Count, QuerySet

from games.models import Game, Player
from games.queries.entrants import Lookup, seats_by_entrant
from games.ratings.intervals import Figure, rate_of
from games.werewolf.mistakes import KINDS
from summaries.models import FoundMistake, Reading

PER = 100
# What is counted beside the kinds.
ALL, BLUFFS = "all", "bluffs"


@dataclass(frozen=True, slots=True)
class Rate:
    """The decisions that hold one, as a number and per 100."""

    count: int
    figure: Figure


@dataclass(frozen=True, slots=True)
class MistakeRates:
    reader: str = ""  # empty where only code looked
    games: int = 0
    # By entrant, then by kind. An entrant that made no decision in these games is left out.
    rates: dict[str, dict[str, Rate]] = field(default_factory=dict)


def mistake_rates(games: QuerySet[Game], entrants: Mapping[str, Lookup]) -> MistakeRates:
    """`entrants` gives the filter that finds each one's players. It takes three queries.

    Readers differ in what they notice, so only the games of the one that read most are counted.
    """
    readers = dict(
        Reading.objects.filter(game__in=games).values_list("reader").annotate(Count("pk"))
    )
    reader = max(sorted(readers), key=lambda name: (bool(name), readers[name]), default="")
    players = Player.objects.filter(
        game__in=games, game__reading__reader=reader, score__decisions__gt=0
    )
    found: dict[int, dict[str, set[int]]] = defaultdict(lambda: defaultdict(set))
    rows = FoundMistake.objects.filter(player__in=players, standing__in=("mistake", "bluff"))
    for player, kind, standing, seq in rows.values_list("player", "kind", "standing", "seq"):
        for name in (BLUFFS,) if standing == "bluff" else (ALL, kind):
            found[player][name].add(seq)
    seats = seats_by_entrant(players, entrants, "score__decisions")
    rates = {key: _rates(own, found) for key, own in seats.items()}
    return MistakeRates(reader, readers.get(reader, 0), rates)


def last_reading() -> datetime | None:
    """When any game was last looked through by a reader, or for the first time by code."""
    return Reading.objects.order_by("read_at").values_list("read_at", flat=True).last()


def _rates(
    seats: list[dict[str, Any]], found: Mapping[int, Mapping[str, set[int]]]
) -> dict[str, Rate]:
    """A game's decisions are not independent, so each game is one group."""
    decisions: Counter[str] = Counter()
    hits: dict[str, Counter[str]] = defaultdict(Counter)
    for seat in seats:
        decisions[seat["game"]] += seat["score__decisions"]
        for name, events in found.get(seat["pk"], {}).items():
            hits[name][seat["game"]] += min(len(events), seat["score__decisions"])
    return {
        name: Rate(hits[name].total(), _per_hundred(share))
        for name in (ALL, *KINDS, BLUFFS)
        if (share := rate_of([hits[name][game] for game in decisions], [*decisions.values()]))
    }


def _per_hundred(share: Figure) -> Figure:
    return replace(share, value=PER * share.value, low=PER * share.low, high=PER * share.high)
