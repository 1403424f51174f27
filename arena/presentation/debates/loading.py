"""The report on the stored debates, and the debates behind one of its figures."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.metadata import version

from django.db.models import Avg, Count, Max, QuerySet

from arena.presentation.caching import cached_count
from games.debate.figures.facts import Facts, facts_of
from games.debate.figures.report import Place, Report, report_of
from games.debate.figures.tallies import Share
from games.debate.log import DebateLog
from games.models import Game, Player, SealedLog
from games.queries.debates import DebateFilters, counted_debates
from summaries.judge.means import SCALE, last_judging
from summaries.judge.scoring import CRITERIA
from summaries.models import DebateScore


def debate_report(filters: DebateFilters) -> Report:
    debates = counted_debates(filters)
    state = filters, debates.aggregate(Count("pk"), Max("finished_at")), last_judging()
    return cached_count(
        "debate-report",
        repr((version("wolfcast"), state)),
        lambda: report_of(list(_facts(debates)), dict.fromkeys(CRITERIA, SCALE)),
    )


@dataclass(frozen=True, slots=True)
class Listing:
    """A figure's debates from the newest: those that a reader may see, and the rest."""

    shown: list[Share]
    hidden: list[Share]


def listing_of(place: Place, visible: QuerySet[Game]) -> Listing:
    shares = {share.debate: share for share in place.tally.shares}
    ids = visible.filter(kind=Game.Kind.DEBATE).order_by("-finished_at", "-pk").values_list("pk")
    shown = [shares.pop(pk) for (pk,) in ids if pk in shares]
    return Listing(shown, list(shares.values()))


def with_games(shares: list[Share]) -> list[tuple[Share, Game]]:
    games = Game.objects.select_related("match").prefetch_related("players")
    found = games.in_bulk([share.debate for share in shares])
    return [(share, found[share.debate]) for share in shares if share.debate in found]


def _facts(debates: QuerySet[Game]) -> Iterator[Facts]:
    # Two contestants may be one model with different parameters.
    names: dict[str, dict[int, str]] = defaultdict(dict)
    seated = Player.objects.filter(game__in=debates, contestant__isnull=False)
    for game_id, seat, name in seated.values_list("game", "seat", "contestant__name"):
        names[game_id][seat] = name
    marks: dict[str, dict[int, dict[str, float]]] = defaultdict(lambda: defaultdict(dict))
    scores = DebateScore.objects.filter(player__game__in=debates, void="")
    by_seat = scores.values_list("player__game", "player__seat", "criterion")
    for game_id, seat, criterion, mean in by_seat.annotate(Avg("score")):
        marks[game_id][seat][criterion] = mean
    logs = SealedLog.objects.filter(game__in=debates).order_by("pk")
    for game_id, document in logs.values_list("pk", "document").iterator(chunk_size=100):
        log = DebateLog.model_validate_json(document)
        yield facts_of(game_id, log, names[game_id], marks[game_id])
