"""Setting a table for people, outside agents and spectators, and what a player does there."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from arena.pipeline.jobs.actions import open_jobs
from arena.pipeline.jobs.dispatch import submit
from arena.pipeline.jobs.models import Job
from arena.publishing.actions import withdraw_match
from arena.publishing.models import Match
from arena.seats.models import TURN_SECONDS, LiveTable, Seat, new_token
from arena.seats.queries import people_of, remote_players, seats_named, timetable_of
from games.actions.answering import store_answer
from games.actions.seating import distinct_names
from games.models import Game, Player
from games.models.scores import Score
from games.werewolf.rules.decisions import Answer, check_answer
from games.werewolf.vocabulary import guest_name

# How long those who have sat down wait for the rest.
LOBBY = timedelta(minutes=10)
# To read one's role, where the first night will not wait.
COUNT_IN = timedelta(seconds=10)
# Everyone who is not named shares one row of the leaderboard.
UNNAMED = guest_name("en")


@transaction.atomic
def table_of(game: Game, turn_seconds: int = TURN_SECONDS) -> LiveTable:
    """The game's table, set with a seat for each person and agent if this is the first time."""
    remote = list(remote_players(game))
    # An agent's own seats have no need to hide their pace from each other.
    parties = {player.contestant_id or player for player in remote}
    table, created = LiveTable.objects.get_or_create(
        game=game,
        defaults={
            "turn_seconds": turn_seconds,
            "starts_at": None if remote else game.created_at,
            "steady_from": game.created_at if len(parties) > 1 else None,
        },
    )
    if created:
        Seat.objects.bulk_create(Seat(table=table, player=player) for player in remote)
        people_of(game).update(name=UNNAMED)
    return table


@transaction.atomic
def admit_spectators(table: LiveTable, admitted: bool = True) -> None:
    stored = LiveTable.objects.select_for_update().filter(pk=table.pk)
    stored.update(open_to_spectators=admitted)
    if admitted and table.seats.exists():
        stored.filter(steady_from=None).update(steady_from=timezone.now())
        _wake(table.game)
    table.refresh_from_db()


def set_turn_seconds(table: LiveTable, seconds: int) -> None:
    """It has no effect on a game that has begun, whose past it would change."""
    waiting = LiveTable.objects.filter(pk=table.pk).exclude(starts_at__lte=timezone.now())
    waiting.update(turn_seconds=seconds)


def replace_links(table: LiveTable) -> None:
    for seat in table.seats.all():
        seat.token = new_token()
        seat.save(update_fields=["token"])


@transaction.atomic
def sit_down(seat: Seat, name: str = "", agreed: bool = False) -> bool:
    """The game starts when everyone has sat down, or a while after the first person did.

    False if the seat was taken already.
    """
    table = LiveTable.objects.select_for_update().get(pk=seat.table_id)
    if not table.seats.filter(pk=seat.pk, joined=False).update(joined=True, name=name):
        return False
    seat.refresh_from_db()
    others_expected = table.seats.filter(joined=False).exists()
    if not seat.is_agents:
        if seats_named(name).filter(player__name_hidden=True).exists():
            Player.objects.filter(pk=seat.player_id).update(name_hidden=True)
        set_agreement(seat, agreed)
    elif others_expected:
        return True  # It is there at once, and must not start the clock for those who are not.
    wait = COUNT_IN if table.steady_from else timedelta()
    start = timezone.now() + (LOBBY if others_expected else wait)
    table.starts_at = min(start, table.starts_at or start)
    table.save(update_fields=["starts_at"])
    _wake(table.game)
    return True


@transaction.atomic
def set_agreement(seat: Seat, agreed: bool) -> None:
    """Taking it back also withdraws the match, and takes the name off the leaderboard."""
    seat.agreed = agreed
    seat.save(update_fields=["agreed"])
    renamed = list_name(seat)
    if not agreed and (match := Match.objects.filter(game=seat.table_id).first()):
        withdraw_match(match)
    if renamed and Score.objects.filter(game=seat.table_id).exists():
        submit(["score"], seat.table.game)  # The standings are fitted again after it.


def list_name(seat: Seat) -> bool:
    """Give the player the name under which the standings list them. False if they have it."""
    player = Player.objects.select_for_update().get(pk=seat.player_id)
    seat.refresh_from_db(fields=["agreed"])
    name = (seat.agreed and not player.name_hidden and seat.name) or UNNAMED
    return bool(Player.objects.filter(pk=player.pk).exclude(name=name).update(name=name))


def name_people(table: LiveTable) -> None:
    """Put the people's names into the log, which nobody outside sees unless they all agree."""
    game = table.game
    chosen = {s.player.seat: s.name for s in table.seats.select_related("player") if s.name}
    players = game.setup["players"]
    names = distinct_names({p["seat"]: chosen.get(p["seat"], p["name"]) for p in players})
    game.setup["players"] = [{**player, "name": names[player["seat"]]} for player in players]
    game.save(update_fields=["setup"])


@transaction.atomic
def answer_turn(seat: Seat, number: int, answer: Answer) -> bool:
    """Whether the answer counts: a second one, or one for a turn that is over, does nothing."""
    timetable, now = timetable_of(seat.table), timezone.now().timestamp()
    turn = timetable and timetable.turn_at(seat.player.seat, now)
    if not turn or turn.number != number:
        return False
    # A person's page sends at the last moment, so theirs counts until a worker has passed for them.
    if seat.is_agents and now >= turn.deadline:
        return False
    check_answer(turn.decision, answer)
    stored = store_answer(seat.table.game, turn.step, seat.player.seat, answer)
    _wake(seat.table.game)
    return stored == answer


def _wake(game: Game) -> None:
    """A game that is paused stays so: going on, and spending, is for the operator to decide."""
    job = open_jobs().select_for_update().filter(game=game, stage="play").first()
    if job and not job.stopped_by and job.status not in Job.STUCK:
        submit(["play"], game)
