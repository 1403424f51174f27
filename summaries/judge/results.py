"""Stored scores, read for a match and for a model. A void score never counts."""

from collections import defaultdict
from dataclasses import dataclass
from statistics import fmean

from django.db.models import Avg, QuerySet

from games.models import Game, Player
from summaries.judge.scoring import CRITERIA
from summaries.models.judging import DebateScore


@dataclass(frozen=True)
class PanelScore:
    """The scores that count on one criterion."""

    criterion: DebateScore.Criterion
    mean: float | None
    scores: list[DebateScore]


def scores_in(game: Game) -> list[DebateScore]:
    scores = DebateScore.objects.filter(player__game=game).select_related("player", "judge")
    return list(scores.order_by("player__seat", "judge__name"))


def by_seat(scores: list[DebateScore]) -> dict[Player, list[PanelScore]]:
    """The panel's mean on each criterion, for each seat with a score that counts."""
    counted: dict[Player, list[DebateScore]] = defaultdict(list)
    for score in scores:
        if not score.void:
            counted[score.player].append(score)
    return {player: [_panel_score(c, own) for c in CRITERIA] for player, own in counted.items()}


def counted_scores(players: QuerySet[Player]) -> QuerySet[DebateScore]:
    return DebateScore.objects.filter(player__in=players, void="")


def means_over_seats(scores: QuerySet[DebateScore]) -> dict[str, tuple[float, int]]:
    """The mean and the number of seats, by criterion. A seat weighs the same under any panel."""
    seats = defaultdict(list)
    rows = scores.values("criterion", "player").annotate(mean=Avg("score"))
    for row in rows:
        seats[row["criterion"]].append(row["mean"])
    return {name: (fmean(seats[name]), len(seats[name])) for name in CRITERIA if name in seats}


def _panel_score(criterion: str, scores: list[DebateScore]) -> PanelScore:
    own = [score for score in scores if score.criterion == criterion]
    mean = fmean(score.score or 0 for score in own) if own else None
    return PanelScore(DebateScore.Criterion(criterion), mean, own)
