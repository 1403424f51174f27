"""Games with people, on a clock that the test moves."""

from datetime import datetime, timedelta
from itertools import count

import pytest
from django.utils import timezone

from arena.pipeline.jobs.actions import enqueue, wake_due_jobs
from arena.pipeline.jobs.models import Job
from arena.pipeline.jobs.running import run_job
from arena.pipeline.registry import plan
from arena.seats.actions import sit_down, table_of
from arena.seats.queries import timetable_of
from games.actions.playing import start_game
from games.actions.seating import seat_players
from games.werewolf.rules.board import builtin_boards
from games.work import Work


class Clock:
    """Stands still, so that a slow machine misses no turn."""

    def __init__(self):
        self.moment = timezone.now().replace(microsecond=0)

    @property
    def now(self):
        return self.moment.timestamp()

    def advance(self, seconds):
        self.moment += timedelta(seconds=seconds)


@pytest.fixture
def clock(monkeypatch):
    """Also stands in for the broker: `work()` runs what the workers would."""
    stopped = Clock()

    class Stopped(datetime):
        @classmethod
        def now(cls, tz=None):
            return stopped.moment

    monkeypatch.setattr("django.utils.timezone.datetime", Stopped)
    monkeypatch.setattr("arena.pipeline.jobs.dispatch.send", lambda job: None)
    return stopped


def work():
    wake_due_jobs()
    while job := Job.objects.filter(status=Job.Status.QUEUED).exclude(stage="voice").first():
        run_job(job.pk, Work())


def set_table(*roles, board="quick-6", others=("bot",), language="en", stages=None, seed=0):
    """A game with a person in each of these roles. Returns their seats, in that order."""
    board, models = builtin_boards()[board], ["human"] * len(roles) + list(others)
    for tried in count(seed):
        players, _ = seat_players(board, models, language, tried)
        if sorted(p.role for p in players if p.kind == "human") == sorted(roles):
            break
    game = start_game(board, models, language=language, seed=tried)
    seats = list(table_of(game).seats.select_related("player"))
    enqueue(stages or plan(play=True), game)
    work()
    return [seats.pop([s.player.role for s in seats].index(role)) for role in roles]


def begin(*seats, agreed=True):
    for seat in seats:
        sit_down(seat, "", agreed)
    work()


def timetable(seat):
    seat.table.refresh_from_db()
    return timetable_of(seat.table)


def next_turns(clock, *seats):
    """Let time pass until some of these seats are asked. None are once the game is over."""
    work()
    if clock.now < (start := timetable(seats[0]).start):
        clock.advance(start - clock.now + 0.01)
        work()
    table = timetable(seats[0])
    until = table.end or min(turn.opens for turn in table.turns.values())
    clock.advance(max(0, until - clock.now) + 0.01)
    work()
    return [(s, table.turns[s.player.seat]) for s in seats if s.player.seat in table.turns]
