"""A person's private link. No request waits for the game: the page asks again."""

from collections.abc import Callable
from functools import wraps

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from pydantic import ValidationError

from arena.once.marks import mark_of
from arena.presentation.client_address import client_address
from arena.presentation.language import visitor_language
from arena.presentation.live.pages import state_response, table_page
from arena.presentation.live.states import known_roles, seat_state
from arena.seats.actions import answer_turn, set_agreement, sit_down
from arena.seats.models import Seat
from arena.seats.open_seats import NoSeat, take_seat
from arena.seats.queries import people_seats, timetable_of
from arena.web.live.forms import LONGEST_SPEECH, Move, OpenSeatForm, SittingForm
from games.core.decisions import IllegalAnswer
from games.core.records import first_problem
from games.models import Game
from games.werewolf.rules.board import builtin_boards
from games.werewolf.rules.roles import WOLVES

_FORM_METHODS = ["GET", "HEAD", "POST"]
_COOKIE = "seat"


def by_token(
    view: Callable[[HttpRequest, Seat], HttpResponseBase],
) -> Callable[[HttpRequest, str], HttpResponseBase]:
    """The address is the whole secret. No cookie grants anything, so there is nothing to forge."""

    @wraps(view)
    def guarded(request: HttpRequest, token: str) -> HttpResponseBase:
        seats = people_seats().select_related("table", "player")
        response = view(request, get_object_or_404(seats, token=token))
        response["Referrer-Policy"] = "same-origin"
        response["X-Robots-Tag"] = "noindex, nofollow"
        return response

    return csrf_exempt(never_cache(guarded))


@require_http_methods(_FORM_METHODS)
@by_token
def page(request: HttpRequest, seat: Seat) -> HttpResponseBase:
    game = seat.table.game
    form = SittingForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        sit_down(seat, **form.cleaned_data)
        return redirect(seat)
    if not seat.joined:
        return render(request, "live/invitation.html", {"form": form, "table": seat.table})
    config = {
        "state": reverse("seat-state", args=[seat.token]),
        "moves": reverse("seat-move", args=[seat.token]),
        "agreement": reverse("seat-agreement", args=[seat.token]),
        "memory": f"seat:{game.pk}:{seat.player.seat}",
        "me": seat.player.seat,
        "roles": known_roles(seat),
    }
    return table_page(
        request,
        "live/seat.html",
        game,
        config,
        player=seat.player,
        is_wolf=seat.player.role in WOLVES,
        longest_speech=LONGEST_SPEECH,
        open_seats=settings.WOLFCAST_OPEN_SEATS,
    )


@require_safe
@by_token
def state(request: HttpRequest, seat: Seat) -> HttpResponseBase:
    return _state(request, seat)


@require_POST
@by_token
def move(request: HttpRequest, seat: Seat) -> HttpResponseBase:
    try:
        sent = Move.model_validate_json(request.body)
        timetable = timetable_of(seat.table)
        counted = timetable is not None and answer_turn(
            seat, sent.turn, sent.answer(timetable.engine.view(seat.player.seat))
        )
    except ValidationError as error:
        return JsonResponse({"error": first_problem(error)}, status=400)
    except IllegalAnswer as error:
        return JsonResponse({"error": str(error)}, status=400)
    return _state(request, seat, counted=counted)


@require_POST
@by_token
def agreement(request: HttpRequest, seat: Seat) -> HttpResponseBase:
    set_agreement(seat, request.POST.get("agreed") == "true")
    return _state(request, seat)


@require_http_methods(_FORM_METHODS)
@never_cache
def open_seat(request: HttpRequest) -> HttpResponse:
    if not settings.WOLFCAST_OPEN_SEATS:
        raise Http404
    form = OpenSeatForm(request.POST if request.method == "POST" else None)
    status = 200
    if form.is_valid():
        board = builtin_boards()[form.cleaned_data.pop("board")]
        try:
            seat = take_seat(
                board,
                visitor_language(),
                client_address(request),
                mark=mark_of(request, "seat"),
                **form.cleaned_data,
            )
        except NoSeat as refusal:
            form.add_error(None, str(refusal))
            status = 429
        else:
            return _remembering(seat, request)
    unfinished = Seat.objects.exclude(table__game__status=Game.Status.FINISHED)
    context = {
        "form": form,
        "boards": builtin_boards().values(),
        "unfinished": unfinished.filter(token=request.get_signed_cookie(_COOKIE, "")).first(),
    }
    return render(request, "live/open_seat.html", context, status=status)


def _remembering(seat: Seat, request: HttpRequest) -> HttpResponse:
    """A visitor who closes the tab has no other copy of the link."""
    response = redirect(seat)
    response.set_signed_cookie(
        _COOKIE,
        seat.token,
        max_age=24 * 3600,
        path=request.path,
        secure=request.is_secure(),
        httponly=True,
        samesite="Lax",
    )
    return response


def _state(request: HttpRequest, seat: Seat, **more: bool) -> HttpResponseBase:
    now = timezone.now().timestamp()
    return state_response(request, seat_state(seat, now) | more, now)
