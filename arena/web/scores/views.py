"""The minds in a published match or a plain record, and the page on the method."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from arena.presentation.baselines import baselines_table
from arena.presentation.caching import cached_response
from arena.presentation.mistakes import KIND_MEANINGS, KIND_NAMES
from arena.presentation.score_columns import COLUMNS, GRADES
from arena.presentation.spoilers import avoids_spoilers
from arena.publishing.names import board_name
from arena.publishing.queries import match_cards
from arena.publishing.records import records_for
from arena.web.scores.grids import Grids
from arena.web.scores.seat import seat_context
from games.models import Game
from games.werewolf.mistakes import READ_KINDS
from games.werewolf.scoring import grades
from games.werewolf.scoring.columns import DIMENSIONS, METRICS, SCORER_VERSION
from games.werewolf.scoring.scorecard import Scorecard
from summaries.names import seat_labels

Context = dict[str, Any]
_LOGIC = ("slip_rate", "proof_rate", "impossible_rate", "certainty_rate", "brier", "read_edge")


@dataclass(frozen=True)
class _Subject:
    # "match" or "record": how the names of its routes begin.
    pages: str
    game: Game
    title: str
    changed: str


@require_safe
def minds(request: HttpRequest, game_id: str, pages: str, whole: bool = True) -> HttpResponseBase:
    """The whole page, or the part of it that the slider replaces."""
    try:
        number = int(request.GET["step"]) if request.GET.get("step") else None
    except ValueError:
        raise Http404 from None

    def context(card: Scorecard) -> Context:
        grids = Grids(card)
        if number is not None and not 1 <= number <= len(grids.steps):
            raise Http404
        return {"table": grids.at_step(number) if grids.steps else None}

    template = "scores/minds.html" if whole else "scores/step.html"
    return _page(request, _subject(request, pages, game_id), template, number, context)


@require_safe
def seat(request: HttpRequest, game_id: str, seat: int, pages: str) -> HttpResponseBase:
    def context(card: Scorecard) -> Context:
        if seat not in card.log.roles:
            raise Http404
        return seat_context(card, seat)

    return _page(request, _subject(request, pages, game_id), "scores/seat.html", seat, context)


@require_safe
def trace(request: HttpRequest, game_id: str, pages: str) -> HttpResponseBase:
    subject = _subject(request, pages, game_id)
    return _cached(request, subject, "trace", lambda card: JsonResponse(card.document(trace=True)))


@require_safe
def method(request: HttpRequest) -> HttpResponse:
    context = {
        "dimensions": {name: COLUMNS[name] for name in DIMENSIONS},
        "baselines": baselines_table(),
        "metrics": [COLUMNS[name] for name in (*METRICS, "village_win_rate", "wolf_win_rate")],
        "logic": [COLUMNS[name] for name in _LOGIC],
        "grades": GRADES,
        "mistake_kinds": [
            {"name": _(name), "meaning": _(KIND_MEANINGS[kind]), "is_read": kind in READ_KINDS}
            for kind, name in KIND_NAMES.items()
        ],
        "limits": {
            "slips": f"{grades.MAX_SLIPS:.0%}",
            "impossible": f"{grades.MAX_IMPOSSIBLE:.0%}",
            "proofs": f"{grades.MIN_PROOFS_USED:.0%}",
        },
        "version": SCORER_VERSION,
    }
    return render(request, "scores/method.html", context)


def _subject(request: HttpRequest, pages: str, game_id: str) -> _Subject:
    if pages == "record":
        records = records_for(request.user).defer("setup")
        # It is scored again when a name in it is hidden.
        game = get_object_or_404(
            records.select_related("score").defer("score__document"), pk=game_id
        )
        title = _("Game %(id)s") % {"id": game.pk}
        return _Subject(pages, game, title, str(game.score.scored_at.timestamp()))
    match = get_object_or_404(
        match_cards(), pk=game_id, game__kind=Game.Kind.WEREWOLF, game__original=None
    )
    assert match.live
    title = board_name(match.game.board) if avoids_spoilers(request) else match.live.title
    return _Subject(pages, match.game, title, str(match.changed_at.timestamp()))


def _page(
    request: HttpRequest,
    subject: _Subject,
    template: str,
    number: int | None,
    context: Callable[[Scorecard], Context],
) -> HttpResponseBase:
    def respond(card: Scorecard) -> HttpResponse:
        shared = {
            **vars(subject),
            "replay": reverse(subject.pages, args=[subject.game.pk]),
            "labels": seat_labels(card.log),
            "version": SCORER_VERSION,
        }
        return render(request, template, shared | context(card))

    return _cached(request, subject, f"{template}:{number!s:.9}", respond)


def _cached(
    request: HttpRequest, subject: _Subject, name: str, respond: Callable[[Scorecard], HttpResponse]
) -> HttpResponseBase:
    key = f"minds:{SCORER_VERSION}:{subject.pages}:{subject.game.pk}:{subject.changed}:{name}"
    return cached_response(request, key, lambda: respond(Scorecard(subject.game.log)))
