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


@transaction.atomic
def seal_game(game: Game, log: AnyLog) -> None:
    SealedLog.objects.create(game=game, document=log.model_dump_json())
    rows = Event.objects.bulk_create(_event_row(game, event) for event in log.events)
    Belief.objects.bulk_create(
        Belief(
            event=row,
            about=belief.seat,
            camp=belief.camp,
            role=belief.role,
            confidence=belief.confidence,
            sees_me_as_camp=belief.sees_me_as.camp,
            sees_me_as_role=belief.sees_me_as.role,
        )
        for row, event in zip(rows, log.events, strict=True)
        if isinstance(event, Action)
        for belief in event.player_beliefs or ()
    )
    game.status = Game.Status.FINISHED
    if isinstance(log, DebateLog):
        game.winner = _letter(log.outcome.answer)
    else:
        game.winner, game.win_type = log.outcome.winner or "", log.outcome.win_type
    game.fingerprint = log.fingerprint()
    game.finished_at = timezone.now()
    game.edition = edition_of(log.prompt_version)
    game.save(
        update_fields=["status", "winner", "win_type", "fingerprint", "finished_at", "edition"]
    )


def store_log(log: AnyLog, origin: Game.Origin) -> tuple[Game, bool]:
    """Store a finished game unless it is stored already. Returns it, and whether it is new."""
    stored = Game.objects.filter(fingerprint=log.fingerprint()).order_by("created_at")
    if game := stored.first():
        return game, False
    try:
        with transaction.atomic():
            game = create_game(log, origin)
            seal_game(game, log)
    except IntegrityError:
        # Another process imported the same log meanwhile.
        if game := stored.first():
            return game, False
        raise
    return game, True


def _letter(side: debate.Side | None) -> str:
    """A debate's camps, and its winner, are "a" and "b"."""
    return "" if side is None else debate.LETTERS[side]


def _event_row(game: Game, event: BaseEvent | debate.BaseEvent) -> Event:
    fields = vars(event)
    return Event(
        game=game,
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
