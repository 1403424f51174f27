"""Hiding the name that a visitor chose. The sealed log keeps it, and is read without it."""

from django.contrib.auth.models import User
from django.db import transaction

from arena.pipeline.jobs.actions import start_over
from arena.pipeline.jobs.models import Job
from arena.pipeline.jobs.refitting import SUBJECT, standings_changed
from arena.publishing.models import HistoryEntry
from arena.publishing.queries import all_editions
from arena.publishing.renaming import renaming_seat
from arena.seats.actions import list_name
from arena.seats.models import Seat
from arena.seats.queries import seats_named
from games.actions.scoring import score_game
from games.models import Event, Game, Player, Score
from games.models.standings import Pool, Standings
from games.work import Work
from summaries.renaming import name_pattern

Action = HistoryEntry.Action


def hide_name(name: str, by: User | None, *, hidden: bool = True) -> None:
    """In every game, as those who give one name share one row. Each has its own transaction."""
    for seat in seats_named(name).exclude(player__name_hidden=hidden):
        _hide(seat, by, hidden)


def games_saying(name: str) -> list[str]:
    """Where it is also in a player's words, which only hiding the line takes away."""
    said = Event.objects.filter(game__in=seats_named(name).values("table"), text__icontains=name)
    pattern = name_pattern(name)
    return sorted({event.game_id for event in said if pattern.search(event.text)})


@transaction.atomic
def _hide(seat: Seat, by: User | None, hidden: bool) -> None:
    game = seat.table.game
    # Work that is under way has read the old name, and must not store it.
    for subject in {SUBJECT, game.pk, *all_editions(game).values_list("pk", flat=True)}:
        made = Job.objects.filter(subject__startswith=subject)
        start_over(made.exclude(stage="play"))
    action = Action.NAME_HIDDEN if hidden else Action.NAME_SHOWN
    with renaming_seat(game, seat.player.seat, by, action):
        Player.objects.filter(pk=seat.player_id).update(name_hidden=hidden)
        list_name(seat)
    if Score.objects.filter(game=game).exists():
        score_game(Game.objects.get(pk=game.pk), Work())
        if hidden:
            # Not left standing until a worker has fitted them again.
            Standings.objects.filter(pool=Pool.PEOPLE, rows__name=seat.name).delete()
        standings_changed()
