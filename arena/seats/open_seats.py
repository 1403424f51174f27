"""Games against the bots that any visitor may start, within limits."""

from datetime import timedelta

from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from arena.pipeline.jobs.dispatch import submit
from arena.pipeline.registry import plan
from arena.seats.actions import sit_down, table_of
from arena.seats.models import TOKEN_LENGTH, LiveTable, Seat, new_token
from games.actions.playing import start_game
from games.actions.seating import secret_seed
from games.core.errors import WolfcastError
from games.core.players import PERSON
from games.models import Game
from games.werewolf.rules.board import Board

TURN_SECONDS = 180
AT_ONCE_FOR_A_VISITOR, AN_HOUR_FOR_A_VISITOR = 2, 12
# A game that is stuck for longer than any can last must not keep its place for ever.
_LONGEST_GAME = timedelta(hours=3)


class NoSeat(WolfcastError):
    pass


def take_seat(
    board: Board, language: str, address: str, *, name: str, agreed: bool, mark: str | None = None
) -> Seat:
    """`mark` is a secret that names the form. However often that is sent, it gets one seat."""
    token = mark[:TOKEN_LENGTH] if mark else new_token()
    own = Seat.objects.filter(token=token)
    try:
        seat = own.first() or _new_seat(board, language, address, token)
    except (NoSeat, IntegrityError):
        # The other half of a double click may have come first.
        if not own.exists():
            raise
        seat = own.get()
    with transaction.atomic():
        if sit_down(seat, name, agreed):
            submit(plan(play=True), seat.table.game)
    return seat


def _new_seat(board: Board, language: str, address: str, token: str) -> Seat:
    visitor = salted_hmac("open seats", address, algorithm="sha256").hexdigest()
    _require_room(visitor)
    with transaction.atomic():
        game = start_game(board, [PERSON], language=language, seed=secret_seed())
        table = table_of(game, TURN_SECONDS)
        table.visitor = visitor
        table.save(update_fields=["visitor"])
        table.seats.update(token=token)
    try:
        # Counted again once ours is committed: of two who came at once, one sees the other.
        _require_room(visitor, ours=game)
    except NoSeat:
        game.delete()
        raise
    return table.seats.get()


def _require_room(visitor: str, ours: Game | None = None) -> None:
    running = _started_within(_LONGEST_GAME, ours).filter(game__status=Game.Status.PLAYING)
    if running.filter(visitor=visitor).count() >= AT_ONCE_FOR_A_VISITOR:
        raise NoSeat(_("Games from your address are still going on. Finish one first."))
    this_hour = _started_within(timedelta(hours=1), ours).filter(visitor=visitor)
    if this_hour.count() >= AN_HOUR_FOR_A_VISITOR:
        raise NoSeat(_("That was a lot of games for one hour. Please come back later."))
    if running.count() >= settings.WOLFCAST_OPEN_SEATS:
        raise NoSeat(_("Every table is taken. Please try again in a few minutes."))


def _started_within(period: timedelta, besides: Game | None) -> QuerySet[LiveTable]:
    tables = LiveTable.objects.exclude(visitor="").exclude(game=besides)
    return tables.filter(game__created_at__gte=timezone.now() - period)
