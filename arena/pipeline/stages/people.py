"""Plays a game with people or outside agents. While it is their turn, it holds no worker."""

from datetime import timedelta

from django.utils import timezone

from arena.seats.actions import name_people, table_of
from arena.seats.models import LiveTable
from arena.seats.queries import moment, timetable_of
from games.actions.answering import store_answer
from games.actions.playing import advance_game
from games.core.errors import Waiting
from games.models import Game
from games.werewolf.rules.decisions import INVALID_REPLY, Answer
from games.work import Work


def play_with_people(game: Game, work: Work) -> None:
    table = table_of(game)
    table.game = game
    if table.starts_at is None or table.starts_at > timezone.now():
        raise Waiting(table.starts_at or timezone.now() + timedelta(days=1))
    # Whoever has the first turn may answer before a worker gets here.
    by_worker = game.answers.exclude(seat__in=table.seats.values("player__seat"))
    if game.status != game.Status.FINISHED and not by_worker.exists():
        with work.saving():
            name_people(table)
    while _is_unfinished(table, work):
        advance_game(game, work)


def _is_unfinished(table: LiveTable, work: Work) -> bool:
    """Passes for those whose time is up, and waits for as long as there is nothing to do."""
    game, now = table.game, timezone.now().timestamp()
    table.refresh_from_db(fields=["steady_from"])
    timetable = timetable_of(table)
    assert timetable is not None
    if timetable.end is not None:
        # Nothing may be scored or published before the table has seen the end.
        if timetable.end > now:
            raise Waiting(moment(timetable.end))
        return game.status != game.Status.FINISHED
    setup = timetable.engine.setup
    turns = [turn for seat, turn in timetable.turns.items() if setup.player(seat).is_remote]
    late = [turn for turn in turns if turn.deadline <= now]
    if not late and len(turns) == len(timetable.turns):
        raise Waiting(moment(min(turn.deadline for turn in turns)))
    with work.saving():
        for turn in late:
            # An agent is rated as a model is, for which no answer is a fault.
            seat = turn.decision.seat
            missed = INVALID_REPLY if setup.player(seat).kind == "agent" else Answer()
            store_answer(game, turn.step, seat, missed)
    return True
