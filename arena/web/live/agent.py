"""An outside agent's seats. It has one secret for all of them, and asks which have a turn."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponseBase, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_GET, require_http_methods
from pydantic import ValidationError

from arena.presentation.live.agents import agent_state
from arena.presentation.live.pages import state_response
from arena.seats.actions import answer_turn, sit_down
from arena.seats.models import Seat
from arena.seats.queries import agent_seats, timetable_of
from arena.web.live.forms import AgentMove
from games.core.decisions import IllegalAnswer
from games.core.records import first_problem
from games.models import Contestant, Game
from games.queries.contestants import agent_with_secret

View = Callable[..., HttpResponseBase]


def by_secret(view: View) -> View:
    """No cookie grants anything, so there is nothing to forge."""

    @wraps(view)
    def guarded(request: HttpRequest, **parts: str) -> HttpResponseBase:
        scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() == "bearer" and (agent := agent_with_secret(secret.strip())):
            return view(request, agent, **parts)
        advice = "Send the agent's secret, as `Authorization: Bearer SECRET`."
        response = _refusal(401, "invalid_secret", advice)
        response["WWW-Authenticate"] = "Bearer"
        return response

    return csrf_exempt(never_cache(guarded))


@require_GET
@by_secret
def turns(request: HttpRequest, agent: Contestant) -> HttpResponseBase:
    """To ask is to be there, so the agent sits down wherever it is expected."""
    seats = agent_seats(agent).exclude(table__game__status=Game.Status.FINISHED)
    for expected in seats.filter(joined=False):
        sit_down(expected)
    now = timezone.now().timestamp()
    asked = [state for each in seats if (state := agent_state(each, now))["turn"]]
    asked.sort(key=lambda state: state["turn"]["deadline"])
    return state_response(request, {"agent": agent.name, "seats": asked}, now)


@require_http_methods(["GET", "POST"])
@by_secret
def seat(request: HttpRequest, agent: Contestant, token: str) -> HttpResponseBase:
    own = agent_seats(agent).filter(token=token).first()
    if own is None:
        return _refusal(404, "not_found", "This agent has no such seat.")
    try:
        if request.method == "POST":
            sent = AgentMove.model_validate_json(request.body)
            if not _answer(own, sent):
                return _refusal(409, "not_pending", _why_not(own, sent.turn))
    except ValidationError as error:
        return _refusal(400, "invalid_request", first_problem(error))
    except IllegalAnswer as error:
        return _refusal(400, "illegal_answer", str(error))
    now = timezone.now().timestamp()
    return state_response(request, agent_state(own, now), now)


def _answer(seat: Seat, sent: AgentMove) -> bool:
    timetable = timetable_of(seat.table)
    if timetable is None:
        return False
    return answer_turn(seat, sent.turn, sent.answer(timetable.engine.view(seat.player.seat)))


def _why_not(seat: Seat, number: int) -> str:
    timetable, own = timetable_of(seat.table), seat.player.seat
    past = {each.turn.number: each for each in timetable.past[own]} if timetable else {}
    if number in past and not past[number].missed:
        return "That turn is answered already, and the first answer stands."
    turn = timetable and timetable.turn_at(own, timezone.now().timestamp())
    if number in past or (turn and turn.number == number):
        return "Time ran out, so the seat passed."
    return "That turn is yet to come."


def _refusal(status: int, code: str, error: str) -> JsonResponse:
    return JsonResponse({"code": code, "error": error}, status=status)
