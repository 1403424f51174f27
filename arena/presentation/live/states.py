"""What a live page is told. Each audience has one function here, and is sent nothing else."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from functools import partial
from typing import Any, cast

from django.urls import reverse

from arena.presentation.language import visitor_language
from arena.presentation.live.reads_report import reads_report
from arena.publishing.queries import public_log, published_matches
from arena.seats.actions import UNNAMED
from arena.seats.models import LiveTable, Seat
from arena.seats.queries import halt_of, timetable_of
from games.models import Game, ModelCall, Player
from games.models.calls import dollars
from games.queries.unfinished import replayed
from games.queries.usage import usage_of
from games.werewolf.live.pace import showing_seconds
from games.werewolf.live.timetable import PastTurn, Scene, Timetable, Turn
from games.werewolf.rules.events import Event, Speech, WolfChat
from games.werewolf.rules.log import GameLog
from games.werewolf.rules.roles import WOLVES
from games.werewolf.rules.view import redact
from games.werewolf.vocabulary import guest_name
from media.scene import scenes_of

State = dict[str, Any]

SHOWN_CALLS = 40
OWN_SECONDS = 3


def seat_state(seat: Seat, now: float) -> State:
    # First, or a game that is resumed just now would run on with its old deadline.
    halt = halt_of(seat.table, timetable_of(seat.table), now)
    number, timetable = seat.player.seat, timetable_of(seat.table)
    state: State = {
        "agreed": seat.agreed,
        "events": [],
        "past": [_past(each) for each in timetable.past[number]] if timetable else [],
        "halt": halt,
    }
    if timetable is None or now < timetable.start:
        return state | {"startsAt": timetable and timetable.start}
    events = _events(seat.table, timetable, now)
    seen = [event for event in events if event.is_seen_by(number)]
    turn = timetable.turn_at(number, now)
    state |= {
        "events": _staged(seen, partial(_as_seen, seat=number), timetable),
        "scene": asdict(timetable.scene_at(now)),
        "turn": turn and _turn(turn),
    }
    if timetable.is_over(now):
        state["ending"] = _ending(seat.table) | {
            # Models' thoughts come out now. People's marks stay their own.
            "record": [
                _event(event) | _lateness(event, timetable) | {"player_beliefs": None}
                for event in events
            ],
            **_report(seat),
        }
    return state


def known_roles(seat: Seat) -> dict[int, str]:
    player = seat.player
    if player.role not in WOLVES:
        return {player.seat: player.role}
    pack = Player.objects.filter(game=player.game_id, role__in=WOLVES)
    return dict(pack.values_list("seat", "role"))


def spectator_state(table: LiveTable, timetable: Timetable | None, now: float) -> State:
    if timetable is None or now < timetable.start:
        return {"events": [], "startsAt": timetable and timetable.start}
    public = [event for event in _events(table, timetable, now) if event.seen_by == "all"]
    state: State = {
        "events": _staged(public, lambda event: _event(redact(event)), timetable),
        "scene": asdict(timetable.scene_at(now)),
    }
    if timetable.is_over(now):
        state["ending"] = _ending(table)
    return state


def staff_state(game: Game, now: float) -> State:
    """The god's view. With people at the table it keeps their pace."""
    table = LiveTable.objects.filter(game=game, seats__isnull=False).first()
    state: State = {"events": [], "desk": _desk(game)}
    if timetable := timetable_of(table) if table else None:
        events = timetable.events_at(now)
        state["scene"] = asdict(timetable.scene_at(now))
        state["desk"]["pending"] = [s for s in timetable.turns if timetable.turn_at(s, now)]
    elif game.status == Game.Status.FINISHED:
        events = list(game.log.events)
    else:
        engine = replayed(game)
        events, first = engine.events, next(iter(engine.pending), None)
        state["scene"] = first and asdict(Scene(first.round, first.phase))
        state["desk"]["pending"] = [decision.seat for decision in engine.pending]
    return state | {"events": _staged(events, _event, timetable)}


def players_of(game_id: str, *, roles: bool = False) -> list[State]:
    guest = guest_name(visitor_language())
    return [
        {
            "seat": player.seat,
            "name": guest if player.name == UNNAMED else player.name,
            "kind": player.kind,
            **({"role": player.role} if roles else {}),
        }
        for player in Player.objects.filter(game=game_id)
    ]


def _events(table: LiveTable, timetable: Timetable, now: float) -> list[Event]:
    """Words that an editor has hidden on the match's page are hidden here too."""
    if timetable.is_over(now):
        match = published_matches().filter(game=table.pk).first()
        if match and match.live:
            return list(cast(GameLog, public_log(match.live)).events)
    return timetable.events_at(now)


def _staged(
    events: Sequence[Event], shown: Callable[[Event], State], timetable: Timetable | None
) -> list[State]:
    return [
        shown(event) | scene.as_json() | _lateness(event, timetable)
        for event, scene in zip(events, scenes_of(events), strict=True)
    ]


def _lateness(event: Event, timetable: Timetable | None) -> State:
    """Only of words, for which the listeners have waited. Who holds up a vote is never shown."""
    if timetable is None or not isinstance(event, Speech | WolfChat):
        return {}
    missed = any(
        each.missed and each.turn.step == event.step for each in timetable.past[event.seat]
    )
    return {"missed": True} if missed else {}


def event_fields(event: Event) -> State:
    return event.model_dump(mode="json", exclude={"seq", "step", "seen_by"})


def _event(event: Event) -> State:
    return event_fields(event) | {"seconds": showing_seconds(event)}


def _as_seen(event: Event, seat: int) -> State:
    if getattr(event, "seat", None) != seat:
        return _event(redact(event))
    # Nobody needs time to read their own words.
    return _event(redact(event, own=True)) | {"seconds": min(showing_seconds(event), OWN_SECONDS)}


def _turn(turn: Turn) -> State:
    timing = {"number": turn.number, "limit": turn.limit, "deadline": turn.deadline}
    return asdict(turn.decision) | timing


def _past(past: PastTurn) -> State:
    """What became of a turn. By this a page knows whether its move counted, whenever it asks."""
    asked = {name: getattr(past.turn.decision, name) for name in ("type", "kind", "round", "phase")}
    given = {name: getattr(past.answer, name) for name in ("text", "target", "choice")}
    return {"number": past.turn.number, "missed": past.missed, **asked, **given}


def _ending(table: LiveTable) -> State:
    match = published_matches().filter(game=table.pk).first()
    return {
        "players": players_of(table.pk, roles=True),
        "match": match and match.get_absolute_url(),
    }


def _report(seat: Seat) -> State:
    game = seat.table.game
    if game.status != Game.Status.FINISHED:
        return {"marks": [], "note": "", "scores": []}
    return reads_report(game.log, seat.player.seat)


def _desk(game: Game) -> State:
    usage, budget = usage_of(game.calls.all()), game.budget
    latest = game.calls.defer("prompt", "reply", "thinking").select_related("contestant")
    return {
        "count": usage.calls,
        "tokens": f"{usage.input_tokens:,} + {usage.output_tokens:,}",
        "cost": dollars(usage.cost),
        "budget": f"{dollars(budget.spent)} / {dollars(budget.limit)}" if budget else "",
        "pending": [],
        "calls": [_call(call) for call in latest.order_by("-pk")[:SHOWN_CALLS]],
    }


def _call(call: ModelCall) -> State:
    return {
        "seat": call.seat,
        "model": str(call.contestant),
        "status": call.get_status_display(),
        "error": call.error,
        "seconds": call.latency and round(call.latency, 1),
        "cost": dollars(call.cost) if call.status == ModelCall.Status.ANSWERED else "",
        "url": reverse("admin:games_modelcall_change", args=[call.pk]),
    }
