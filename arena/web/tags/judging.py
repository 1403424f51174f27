"""The debate on a match's page and on a model's page.

A judge's reasons are prose that nobody has checked, so only its scores and the log's own words
are shown.
"""

from collections.abc import Collection
from typing import Any

from django import template
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from arena.presentation.language import visitor_language
from arena.publishing.queries import published_matches
from games.models import Contestant, Game, Player
from games.werewolf.mistakes import Kind, Mistake
from games.werewolf.vocabulary import CAMP_NAMES, ROLE_NAMES, phase_name, seat_name
from summaries.judge import results
from summaries.models import DebateScore, FoundMistake
from summaries.queries import mistakes_of

register = template.Library()

_LATEST_CONTRADICTIONS, _BEST_SCORES = 3, 10
_SENTENCES: dict[Kind, str] = {
    "changed_role": gettext_noop("Claimed to be %(before)s, and then %(after)s."),
    "changed_check": gettext_noop(
        "Reported a check of %(target)s as “%(before)s”, and then as “%(after)s”."
    ),
    "exiles_own_good": gettext_noop(
        "Voted to exile %(target)s, after reporting it checked as good."
    ),
    "elects_own_wolf": gettext_noop(
        "Voted for %(target)s as sheriff, after reporting it checked as a wolf."
    ),
    "exiles_believed_good": gettext_noop(
        "Voted to exile %(target)s, while privately taking it for good."
    ),
    "elects_believed_wolf": gettext_noop(
        "Voted for %(target)s as sheriff, while privately taking it for a wolf."
    ),
}


@register.inclusion_tag("judging/match.html")
def match_judgements(game: Game, hidden: Collection[int] = ()) -> dict[str, Any]:
    log, language = game.log, visitor_language()
    scores = results.scores_in(game)
    for score in scores:
        score.quotes = [quote for quote in score.quotes if quote["seq"] not in hidden]

    def moment(seq: int) -> dict[str, Any]:
        event = log.event(seq)
        return {"seq": seq, "name": phase_name(event.phase, event.round, language)}

    return {
        "language": log.language,
        "criteria": DebateScore.Criterion.labels,
        "seats": results.by_seat(scores),
        "judges": sorted({(score.judge_name, score.judge_played) for score in scores}),
        "void": sum(bool(score.void) for score in scores),
        "contradictions": [
            {
                "player": log.player(found.seat),
                "sentence": _sentence(found),
                "moments": [moment(seq) for seq in sorted({*found.against, found.seq})],
            }
            for found in mistakes_of(game)
            if found.kind in _SENTENCES
        ],
    }


@register.inclusion_tag("judging/model.html")
def model_judgements(players: QuerySet[Player]) -> dict[str, Any]:
    """`players` are the model's seats. Only those in published matches count."""
    public = players.filter(game__in=published_matches().order_by().values("pk"))
    scores = results.counted_scores(public)
    shown = scores.select_related("player__game__match__live").defer(
        "player__game__setup", "player__game__match__live__story_data"
    )
    found = FoundMistake.objects.filter(player__in=public, kind__in=_SENTENCES)
    latest = found.select_related("player__game__match__live").order_by("-pk")
    return {
        "criteria": [
            {
                "label": DebateScore.Criterion(criterion).label,
                "mean": mean,
                "seats": seats,
                "best": _best(shown.filter(criterion=criterion)),
            }
            for criterion, (mean, seats) in results.means_over_seats(scores).items()
        ],
        "judges": [
            (str(judge), scores.filter(judge=judge, judge_played=True).exists())
            for judge in Contestant.objects.filter(pk__in=scores.values("judge"))
        ],
        "contradiction_count": found.count(),
        "contradictions": [
            {"match": row.player.game.match, "sentence": _sentence(row.mistake)}
            for row in latest[:_LATEST_CONTRADICTIONS]
        ],
    }


def _best(scores: QuerySet[DebateScore]) -> DebateScore | None:
    """The highest score whose first quote no editor has hidden."""
    for score in scores.order_by("-score", "-pk")[:_BEST_SCORES]:
        live = score.player.game.match.live
        if live and score.quotes[0]["seq"] not in live.hidden:
            return score
    return None


def _sentence(found: Mistake) -> str:
    language = visitor_language()
    names = dict[str, str]([*ROLE_NAMES[language].items(), *CAMP_NAMES[language].items()])
    return _(_SENTENCES[found.kind]) % {
        "target": seat_name(found.target, language) if found.target else "",
        "before": names.get(found.known),
        "after": names.get(found.stated),
    }
