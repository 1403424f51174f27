"""The debate on a match's page and on a model's page.

A judge's reasons are prose that nobody has checked, so only its scores and the log's own words
are shown.
"""

from collections.abc import Collection
from typing import Any

from django import template
from django.db.models import QuerySet

from arena.publishing.queries import published_matches
from games.models import Contestant, Game, Player
from games.models.standings import Standing
from summaries.judge import results
from summaries.models import DebateScore

register = template.Library()

_BEST_SCORES = 10


@register.inclusion_tag("judging/match.html")
def match_judgements(game: Game, hidden: Collection[int] = ()) -> dict[str, Any]:
    scores = results.scores_in(game)
    for score in scores:
        score.quotes = [quote for quote in score.quotes if quote["seq"] not in hidden]

    return {
        "language": game.language,
        "criteria": DebateScore.Criterion.labels,
        "seats": results.by_seat(scores),
        "judges": sorted({(score.judge_name, score.judge_played) for score in scores}),
        "void": sum(bool(score.void) for score in scores),
    }


@register.inclusion_tag("judging/model.html", takes_context=True)
def model_judgements(
    context: template.Context, players: QuerySet[Player], row: Standing | None = None
) -> dict[str, Any]:
    """`players` are the model's seats. Only those in published matches count."""
    public = players.filter(game__in=published_matches().order_by().values("pk"))
    scores = results.counted_scores(public)
    shown = scores.select_related("player__game__match__live").defer(
        "player__game__setup", "player__game__match__live__story_data"
    )
    quoted: list[str] = []
    return {
        "row": row,
        "no_spoilers": context.get("no_spoilers"),
        "criteria": [
            {
                "name": criterion,
                "label": DebateScore.Criterion(criterion).label,
                "mean": mean,
                "seats": seats,
                "best": _best(shown.filter(criterion=criterion), quoted),
            }
            for criterion, (mean, seats) in results.means_over_seats(scores).items()
        ],
        "judges": [
            (str(judge), scores.filter(judge=judge, judge_played=True).exists())
            for judge in Contestant.objects.filter(pk__in=scores.values("judge"))
        ],
    }


def _best(scores: QuerySet[DebateScore], quoted: list[str]) -> dict[str, Any] | None:
    """A quote behind the highest score that no editor has hidden, and that is not `quoted` yet.

    Judges often rest all of a seat's scores on one sentence. The choice is added to `quoted`.
    """
    ranked = list(scores.order_by("-score", "-pk")[:_BEST_SCORES])
    for score in (score for score in ranked if score.score == ranked[0].score):
        live = score.player.game.match.live
        for quote in score.quotes:
            text = quote["text"]
            repeats = any(text in other or other in text for other in quoted)
            if live and quote["seq"] not in live.hidden and not repeats:
                quoted.append(text)
                return {"score": score.score, "game": score.player.game, "quote": quote}
    return None
