"""A running game, for spectators. They all share one answer, which is made once."""

from functools import lru_cache
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from arena.presentation.caching import cached_response
from arena.presentation.live.pages import table_page, with_time
from arena.presentation.live.states import players_of, spectator_state
from arena.publishing.queries import published_matches
from arena.seats.models import LiveTable
from arena.seats.queries import Halt, halt_of, is_awaited, tables_on_air, timetable_of
from games.werewolf.live.timetable import Timetable

# After that, whether the game can be seen is for the editors to decide.
ON_AIR_AFTER_THE_END = 600


class _Broadcast(NamedTuple):
    table: LiveTable
    timetable: Timetable | None
    halt: Halt | None


@require_safe
@never_cache
def page(request: HttpRequest, game_id: str) -> HttpResponse:
    broadcast = _broadcast(game_id, int(timezone.now().timestamp()))
    if broadcast is None:
        if match := published_matches().filter(game=game_id).first():
            return redirect(match)
        return render(request, "live/off_air.html", {"awaited": is_awaited(game_id)}, status=404)
    table = broadcast.table
    config = {"state": reverse("live-state", args=[game_id])}
    named = {} if table.seats.exists() else {"players": players_of(game_id)}
    return table_page(request, "live/watch.html", table.game, config | named)


@require_safe
def state(request: HttpRequest, game_id: str) -> HttpResponseBase:
    now = timezone.now().timestamp()
    if (broadcast := _broadcast(game_id, int(now))) is None:
        return JsonResponse({"awaited": _is_awaited(game_id, int(now))}, status=404)
    table, timetable, halt = broadcast
    response = cached_response(
        request,
        f"live:{game_id}:{_version(timetable, now)}:{halt}",
        lambda: JsonResponse(
            spectator_state(table, timetable, now) | {"halt": halt},
            json_dumps_params={"ensure_ascii": False},
        ),
    )
    return with_time(response, now)


@lru_cache(maxsize=64)
def _broadcast(game_id: str, second: int) -> _Broadcast | None:
    """None unless the game is on air. The database is asked once a second, however many watch."""
    table = tables_on_air().filter(pk=game_id).first()
    timetable = timetable_of(table) if table else None
    if table is None or (timetable and timetable.is_over(second - ON_AIR_AFTER_THE_END)):
        return None
    return _Broadcast(table, timetable, halt_of(table, timetable, second))


@lru_cache(maxsize=64)
def _is_awaited(game_id: str, second: int) -> bool:
    return is_awaited(game_id)


def _version(timetable: Timetable | None, now: float) -> str:
    if timetable is None:
        return "empty"
    if timetable.is_over(now):
        # The match may be published or withdrawn at any time.
        return f"over:{now // 5}"
    return f"{timetable.start}:{timetable.changes_by(now)}"
