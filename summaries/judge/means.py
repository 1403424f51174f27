"""The judges' mean marks for each entrant of a table."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from django.db.models import Avg, Count, Max, QuerySet

from games.models import Game, Player
from games.queries.entrants import Lookup, seats_by_entrant
from games.ratings.intervals import Figure, mean_of
from summaries.models import DebateScore

SCALE = (1, 5)


@dataclass(frozen=True, slots=True)
class Marks:
    judges: list[str] = field(default_factory=list)
    # Those of them that judged a game in which they played.
    interested: list[str] = field(default_factory=list)
    games: int = 0
    # By entrant, then by criterion. An entrant without a score that counts is left out.
    means: dict[str, dict[str, Figure | None]] = field(default_factory=dict)


def mean_marks(games: QuerySet[Game], entrants: Mapping[str, Lookup]) -> Marks:
    """A seat weighs the same under any panel, and a game is one group of the interval."""
    scores = DebateScore.objects.filter(player__game__in=games, void="", judge__isnull=False)
    panel = set(scores.values_list("judge__name", "judge_played").distinct())
    if not panel:
        return Marks()
    of_seat: dict[int, dict[str, float]] = defaultdict(dict)
    for player, criterion, mean in scores.values_list("player", "criterion").annotate(Avg("score")):
        of_seat[player][criterion] = mean
    judged = Player.objects.filter(pk__in=scores.values("player"))
    means: dict[str, dict[str, Figure | None]] = {}
    for key, seats in seats_by_entrant(judged, entrants).items():
        marks: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
        for seat in seats:
            for criterion, mean in of_seat[seat["pk"]].items():
                marks[criterion][seat["game"]].append(mean)
        means[key] = {
            criterion: mean_of([*map(sum, by_game.values())], [*map(len, by_game.values())], SCALE)
            for criterion, by_game in marks.items()
        }
    return Marks(
        judges=sorted({name for name, _ in panel}),
        interested=sorted(name for name, played in panel if played),
        games=judged.order_by().values("game").distinct().count(),
        means=means,
    )


def last_judging() -> str:
    """Changes whenever a score is given or deleted."""
    return str(DebateScore.objects.aggregate(Count("pk"), Max("given_at")))
