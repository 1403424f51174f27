from decimal import Decimal
from typing import Any

from django.core.management.base import CommandParser
from django.db.models import Q, QuerySet

from arena.management.base import add_budget
from arena.management.game_command import PARALLEL, PlayingCommand
from arena.outages import OUTAGES, outage_behind
from arena.pipeline.jobs.actions import open_jobs, recover_abandoned
from arena.pipeline.jobs.models import Job
from arena.pipeline.jobs.running import run_now
from arena.pipeline.registry import STAGES, plan
from arena.seats.actions import table_of
from arena.seats.queries import remote_players
from games.actions.spending import set_game_budget
from games.core.errors import WolfcastError
from games.models import Game
from games.queries.games import get_game

_BROKEN_OFF = Q(error_code__in=[*OUTAGES, "crashed"])
_GOES_ON = ~Q(status=Job.Status.FAILED) | _BROKEN_OFF


class Command(PlayingCommand):
    help = "Go on with a paused or interrupted game, from the very decision where it stopped."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "id", nargs="?", help="the game (default: all but those stopped at the desk)"
        )
        add_budget(parser, "the budget's new total, which includes what is already spent")
        self.add_json_argument(parser)

    def handle(self, **options: Any) -> None:
        if options["id"] is not None:
            self._resume(get_game(options["id"]), options["budget"])
            return
        recover_abandoned(open_jobs())
        others = list(_other_work())
        stuck = sum(not self._finish(job) for job in others)
        games = _idle_games()
        if failed := open_jobs().filter(game__isnull=False).exclude(_GOES_ON).count():
            self.say(f"Jobs that failed, and are left so: {failed}. Name a game to try it again.")
        if held := _stopped_at_the_desk().count():
            self.say(f"Stopped at the desk, and left so: {held}. Name a game to go on with it.")
        elif not (games or others):
            self.say("No game is paused or interrupted.")
        for game in (game for game in games if not game.is_debate):
            try:
                self._resume(game, options["budget"], unless_stopped=True)
            except WolfcastError as error:
                if outage_behind(error):  # The next game would meet it too.
                    raise
                stuck += 1
                self.say(f"{game.id}: {error}")
        # Debates come by the hundred, and are short.
        if debates := [game for game in games if game.is_debate]:
            for game in debates if options["budget"] is not None else ():
                set_game_budget(game, options["budget"])
            self.complete_together({game: _left(game) for game in debates}, PARALLEL, persist=True)
        if stuck:
            total, what = len(games) + len(others), "jobs" if others else "games"
            raise WolfcastError(f"{stuck} of {total} {what} could not be finished")

    def _finish(self, job: Job) -> bool:
        try:
            run_now([job.stage], job.subject, self.progress_bar, unless_stopped=True)
        except WolfcastError as error:
            self.say(str(error))
            return False
        self.say(f"{STAGES[job.stage].label}: done.")
        return True

    def _resume(self, game: Game, limit: Decimal | None, *, unless_stopped: bool = False) -> None:
        if limit is not None:
            set_game_budget(game, limit)
        if game.status != Game.Status.FINISHED and remote_players(game).exists():
            self.report_links(table_of(game))
        self.run_stages(game, _left(game), unless_stopped=unless_stopped)


def _left(game: Game) -> list[str]:
    """Whatever was asked for this game and is not done."""
    wanted = set(plan(play=game.status != Game.Status.FINISHED, edition=bool(game.original_id)))
    for job in open_jobs().filter(game=game).exclude(stage="release"):
        wanted |= {job.stage, *job.then}
    return [stage for stage in STAGES if stage in wanted]


def _stopped_at_the_desk() -> QuerySet[Game]:
    """A game remembers it also when its job has been given up."""
    jobs = open_jobs().exclude(stopped_by="").filter(game__isnull=False)
    unfinished = ~Q(status=Game.Status.FINISHED) & Q(pause_code="stopped")
    return Game.with_editions.filter(unfinished | Q(pk__in=jobs.values("game")))


def _other_work() -> QuerySet[Job]:
    """Such as a tournament, if it was broken off. One that has paused waits for its operator."""
    recovered = Q(status=Job.Status.QUEUED, crashes__gt=0)
    stuck = Q(status__in=Job.STUCK) & _BROKEN_OFF
    return open_jobs().filter(recovered | stuck, game=None, stopped_by="").exclude(stage="webhook")


def _idle_games() -> list[Game]:
    """Games with work left that no living process is doing, and that waits for nobody."""
    running = open_jobs().filter(status=Job.Status.RUNNING, game__isnull=False)
    left = open_jobs().filter(_GOES_ON).exclude(stage="release")
    waiting = open_jobs().filter(status=Job.Status.WAITING, stage="play", game__isnull=False)
    return list(
        Game.with_editions.filter(~Q(status=Game.Status.FINISHED) | Q(pk__in=left.values("game")))
        .exclude(pk__in=running.values("game"))
        .exclude(pk__in=waiting.values("game"))
        .exclude(pk__in=_stopped_at_the_desk().values("pk"))
        .order_by("created_at")
    )
