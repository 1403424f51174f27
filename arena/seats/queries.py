import math
from datetime import UTC, datetime
from functools import lru_cache
from typing import Literal

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from arena.pipeline.jobs.models import Job
from arena.publishing.models import Match
from arena.publishing.people import people, unwilling_people
from arena.seats.models import LiveTable, Seat
from games.models import Contestant, Game, Player, StoredAnswer
from games.queries.unfinished import unfinished_games
from games.werewolf.live.pace import Pace
from games.werewolf.live.timetable import TimedAnswer, Timetable
from games.werewolf.rules.decisions import Answer
from games.werewolf.rules.log import Setup

Halt = Literal["paused", "stopped"]


def people_of(game: Game) -> QuerySet[Player]:
    return people().filter(game=game)


def remote_players(game: Game) -> QuerySet[Player]:
    """Those who answer over HTTP: people and outside agents."""
    kinds = (Player.Kind.HUMAN, Player.Kind.AGENT)
    return Player.objects.filter(game=game, game__origin=Game.Origin.PLAYED, kind__in=kinds)


def people_seats() -> QuerySet[Seat]:
    return Seat.objects.filter(player__kind=Player.Kind.HUMAN)


def seats_named(name: str) -> QuerySet[Seat]:
    # SQLite ignores the case of ASCII letters only.
    return people_seats().exclude(name="").filter(name__iexact=name)


def agent_seats(agent: Contestant) -> QuerySet[Seat]:
    return Seat.objects.filter(player__contestant=agent).select_related("table", "player")


def tables_on_air() -> QuerySet[LiveTable]:
    unwilling = unwilling_people().filter(game=OuterRef("pk"))
    # Bots alone play in one go, and leave no answers to follow.
    followable = Exists(StoredAnswer.objects.filter(game=OuterRef("pk"))) | Q(
        game__finished_at=None
    )
    tables = LiveTable.objects.filter(followable, ~Exists(unwilling), open_to_spectators=True)
    return tables.exclude(game__match__status=Match.Status.WITHDRAWN)


def games_on_air() -> QuerySet[LiveTable]:
    """Those that are still going on, the newest first."""
    # A game with people is sealed before they have seen its end, and its job waits for that.
    ending = Job.objects.filter(stage="play", status=Job.Status.WAITING).values("game")
    playing = Game.objects.filter(status=Game.Status.PLAYING).values("pk")
    running = tables_on_air().filter(pk__in=playing.union(ending))
    return running.select_related("game").order_by("-game__created_at")


def is_awaited(game_id: str) -> bool:
    """Whether a game that is not on air may yet be."""
    return unfinished_games().filter(pk=game_id, kind=Game.Kind.WEREWOLF).exists()


def halt_of(table: LiveTable, timetable: Timetable | None, now: float) -> Halt | None:
    """Why the game does not go on, if those at the table and those who watch may know."""
    stuck = Job.objects.filter(game=table.pk, stage="play", status__in=Job.STUCK)
    if (code := stuck.values_list("error_code", flat=True).first()) is None:
        return None
    if code == "stopped":
        return "stopped"
    # Only models cause a pause, so to tell of it at once would give away whose turn it is.
    evident = timetable is None or timetable.is_overdue(now) or not table.seats.exists()
    return "paused" if evident else None


def seats_of(game: Game) -> QuerySet[Seat]:
    """In an order that says nothing about where they sit, for whoever hands the links out."""
    return people_seats().filter(table=game.pk).order_by("token")


def timetable_of(table: LiveTable) -> Timetable | None:
    """None until it is known when the game starts. It is computed once for each new answer."""
    if table.starts_at is None:
        return None
    steady_from = table.steady_from.timestamp() if table.steady_from else math.inf
    # Answers are only ever added, so their number names the game's state.
    game = Game.objects.filter(pk=table.pk).annotate(count=Count("answers"))
    answers, resumed_at = game.values_list("count", "resumed_at").get()
    start = table.starts_at.timestamp()
    return _timetable(table.pk, answers, start, table.turn_seconds, steady_from, *resumed_at)


def moment(timestamp: float) -> datetime:
    return datetime.fromtimestamp(timestamp, UTC)


@lru_cache(maxsize=128)
def _timetable(
    game_id: str, count: int, start: float, turn: int, steady_from: float, *resumed_at: float
) -> Timetable:
    game = Game.objects.get(pk=game_id)
    setup = Setup.model_validate(game.setup)
    answers = [
        TimedAnswer(
            row.step, row.seat, Answer.model_validate(row.answer), row.answered_at.timestamp()
        )
        for row in game.answers.all()
    ]
    seated = sum(player.is_remote for player in setup.players)
    return Timetable(setup, answers, start, Pace(turn, seated, steady_from, resumed_at))
