from collections.abc import Callable

from django.db import IntegrityError, transaction
from django.utils import timezone

from games.debate import events as debate
from games.debate.log import DebateLog, DebateSetup
from games.logs import AnyLog, AnySetup
from games.models import Belief, Budget, Event, Game, Player, SealedLog
from games.ratings.editions import edition_of
from games.werewolf.rules.events import Action, BaseEvent
from games.werewolf.rules.log import Setup
from games.werewolf.rules.roles import camp_of

# Queues a game's further work in the transaction that stores it, so that none is forgotten.
Then = Callable[[Game], object]


def nothing_more(game: Game) -> None:
    pass


@transaction.atomic
def create_game(
    setup: AnySetup, origin: Game.Origin = Game.Origin.PLAYED, budget: Budget | None = None
) -> Game:
    board: str
    if isinstance(setup, DebateSetup):
        kind, fields, board = Game.Kind.DEBATE, DebateSetup.model_fields, setup.protocol
        camps = [_letter(player.answer) for player in setup.players]
    else:
        kind, fields, board = Game.Kind.WEREWOLF, Setup.model_fields, setup.board.name
        camps = [camp_of(player.role) for player in setup.players]
    game = Game.objects.create(
        kind=kind,
        origin=origin,
        budget=budget,
        setup=setup.model_dump(mode="json", include=set(fields)),
        language=setup.language,
        board=board,
    )
    Player.objects.bulk_create(
        Player(
            game=game,
            seat=player.seat,
            name=player.name,
            kind=player.kind,
            model=player.model or "",
            role=player.role,
            camp=camps[player.seat - 1],
        )
        for player in setup.players
    )
    return game


class Seal:
    """All that is stored of a log, worked out before the transaction that stores it."""

    def __init__(self, log: AnyLog, fingerprint: str = "") -> None:
        self._document = log.model_dump_json()
        self._events = [_event_row(event) for event in log.events]
        self._beliefs = [
            Belief(
                event=row,
                about=belief.seat,
                camp=belief.camp,
                role=belief.role,
                confidence=belief.confidence,
                sees_me_as_camp=belief.sees_me_as.camp,
                sees_me_as_role=belief.sees_me_as.role,
            )
            for row, event in zip(self._events, log.events, strict=True)
            if isinstance(event, Action)
            for belief in event.player_beliefs or ()
        ]
        if isinstance(log, DebateLog):
            outcome = {"winner": _letter(log.outcome.answer)}
        else:
            outcome = {"winner": log.outcome.winner or "", "win_type": log.outcome.win_type}
        self._fields: dict[str, object] = {
            **outcome,
            "status": Game.Status.FINISHED,
            "fingerprint": fingerprint or log.fingerprint(),
            "edition": edition_of(log.prompt_version),
        }

    @transaction.atomic
    def put_on(self, game: Game) -> None:
        SealedLog.objects.create(game=game, document=self._document)
        for row in self._events:
            row.game_id = game.pk
        Event.objects.bulk_create(self._events)
        Belief.objects.bulk_create(self._beliefs)
        fields = self._fields | {"finished_at": timezone.now()}
        for name, value in fields.items():
            setattr(game, name, value)
        game.save(update_fields=fields)


def store_log(log: AnyLog, origin: Game.Origin, then: Then = nothing_more) -> tuple[Game, bool]:
    """Store a finished game unless it is stored already. Returns it, and whether it is new.

    A new game is stored together with what `then` does to it, or not at all.
    """
    fingerprint = log.fingerprint()
    stored = Game.objects.filter(fingerprint=fingerprint).order_by("created_at")
    if not (game := stored.first()):
        seal = Seal(log, fingerprint)
        try:
            with transaction.atomic():
                game = create_game(log, origin)
                seal.put_on(game)
                then(game)
            return game, True
        except IntegrityError:
            # Another process imported the same log meanwhile.
            if not (game := stored.first()):
                raise
    then(game)
    return game, False


def _letter(side: debate.Side | None) -> str:
    """A debate's camps, and its winner, are "a" and "b"."""
    return "" if side is None else debate.LETTERS[side]


def _event_row(event: BaseEvent | debate.BaseEvent) -> Event:
    fields = vars(event)
    return Event(
        seq=event.seq,
        round=event.round,
        phase=fields.get("phase", ""),
        type=event.type,
        public=fields.get("seen_by", "all") == "all",
        step=fields.get("step"),
        seat=fields.get("seat"),
        target=fields.get("target"),
        kind=fields.get("kind") or fields.get("cause") or fields.get("result") or "",
        text=fields.get("text", ""),
        fault=fields.get("fault") or "",
    )
