"""A game's plain record. Each route starts from `records_for`."""

from itertools import groupby
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from arena.presentation.language import visitor_language
from arena.publishing.records import Record, public_records, records_for
from arena.web.scores.descriptions import mention
from games.models import Tournament
from games.werewolf.rules.events import Event, Speech, WolfChat
from games.werewolf.vocabulary import seat_name
from summaries.evidence import Evidence
from summaries.names import seat_labels, with_seat


@require_safe
@cache_control(private=True, no_cache=True)
def page(request: HttpRequest, game_id: str) -> HttpResponse:
    record = _record(request, game_id)
    log, language = record.log, visitor_language()
    evidence = Evidence(log, language)
    # Players speak of seats, so the events must too.
    evidence.names = {seat: seat_name(seat, language) for seat in log.roles}
    labels = seat_labels(log)

    def entry(event: Event) -> dict[str, Any]:
        seat = getattr(event, "seat", None)
        told: dict[str, Any] = {"event": event, "thought": getattr(event, "reasoning", None)}
        if isinstance(event, Speech | WolfChat) and seat:
            speaker = with_seat(labels[seat], seat, evidence.names[seat])
            return told | {"speaker": speaker, "role": log.roles[seat], "deed": mention(event).what}
        return told | {"what": evidence.what(event)}

    context = {
        "record": record,
        "game": record.game,
        "log": log,
        "outcome": evidence.what(log.outcome),
        "public": public_records().filter(pk=game_id).exists(),
        "tournaments": Tournament.objects.filter(fixtures__game=game_id, evolution=None).distinct(),
        "periods": [
            (when, [entry(event) for event in events])
            for when, events in groupby(log.events, key=evidence.when)
        ],
    }
    return render(request, "site/record.html", context)


@require_safe
@cache_control(private=True, no_cache=True)
def log_file(request: HttpRequest, game_id: str) -> HttpResponse:
    return HttpResponse(_record(request, game_id).log.model_dump_json(), "application/json")


def _record(request: HttpRequest, game_id: str) -> Record:
    return Record(get_object_or_404(records_for(request.user), pk=game_id))
