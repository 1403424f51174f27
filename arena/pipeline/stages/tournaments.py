"""Plays a tournament's games, several at once, each through job rows of its own.

The tournament's job runs them in its own threads, so it is the same with and without a worker,
and it cannot wait for a slot that it holds itself.
"""

from collections import deque
from collections.abc import Iterable
from functools import partial

from django.utils.translation import gettext_noop

from arena.pipeline.jobs.actions import enqueue, hasten, open_jobs
from arena.pipeline.jobs.dispatch import submit
from arena.pipeline.jobs.models import Job
from arena.pipeline.jobs.running import see_through
from arena.pipeline.jobs.stopping import mark
from arena.pipeline.jobs.together import Threads
from arena.pipeline.registry import Stage, plan
from games.actions.rounds import move_on
from games.actions.tournaments import close_fixture, start_fixture
from games.core.errors import Paused, Stopped
from games.models import Game
from games.models.tournaments import Fixture, Tournament
from games.queries.rounds import end_of_round
from games.queries.tournaments import most_dramatic, open_fixtures, progress_of
from games.work import Work

GAME_STAGES = ("play", "score")


@Stage(
    "tournament",
    gettext_noop("Playing the tournament"),
    subject=(Tournament, "name"),
    plays="fixtures__tournament",
)
def tournament(job: Job, work: Work) -> None:
    if found := Tournament.objects.select_related("budget").filter(pk=int(job.subject)).first():
        play_tournament(found, work)


def start_tournament(tournament: Tournament) -> Job:
    """Have the workers play it, or go on with it."""
    return submit(["tournament"], str(tournament.pk))


def tournament_job(tournament: Tournament) -> Job | None:
    """Its job, while that is queued, running, paused or failed."""
    return open_jobs().filter(stage="tournament", subject=str(tournament.pk)).first()


def play_tournament(tournament: Tournament, work: Work) -> None:
    """Play what is left. Raises Paused if a game stops, once the others under way have ended."""
    for game in most_dramatic(tournament):
        _produce(tournament, game, work)
    while True:
        # The settings may change, and the schedule grow, while it is played.
        tournament = Tournament.objects.select_related("budget").get(pk=tournament.pk)
        left = open_fixtures(tournament)
        if tournament.spec.round_games:
            left = left.filter(number__lte=end_of_round(tournament))
        if left:
            _Tables(tournament, left, work).play()
        elif tournament.evolution_id or not move_on(tournament, work):
            return


class _Tables:
    def __init__(self, tournament: Tournament, fixtures: Iterable[Fixture], work: Work) -> None:
        self._tournament, self._work = tournament, work
        self._waiting = deque(fixtures)
        self._playing = Threads[Fixture](work)
        self._stopped_before = {f for f in self._waiting if f.game and f.game.pause_reason}
        self._causes: list[Paused] = []

    def play(self) -> None:
        progress = progress_of(self._tournament)
        done = progress.done
        try:
            while self._waiting or self._playing:
                self._work.progress(done, progress.games)
                if self._waiting and self._playing.has_room(self._tournament.spec.parallel):
                    self._start(self._waiting.popleft())
                else:
                    done += self._collect()
            # If it was the worker's shutdown that stopped the games, this hands the job back.
            self._work.progress(done, progress.games)
        except Stopped:
            # Its games stop by themselves, and one that has just finished is to count.
            while self._playing:
                self._collect()
            raise
        finally:
            self._playing.halt()
        if self._causes:
            raise self._causes[0]

    def _start(self, fixture: Fixture) -> None:
        if self._work.stopped_by():
            raise Stopped
        game = start_fixture(fixture, self._work)
        if game.status != Game.Status.FINISHED:
            _queue(["play"], game, self._work)
        self._playing.start(fixture, partial(_play_and_score, game))

    def _collect(self) -> bool:
        """Wait a moment for a game to end. True if one is done."""
        if not (news := self._playing.collect()):
            return False
        fixture, cause = news
        assert fixture.game
        if not cause:
            close_fixture(fixture, self._work)
            _produce(self._tournament, fixture.game, self._work)
            return True
        self._causes.append(Paused(f"game {fixture.number} ({fixture.game}): {cause}", cause.code))
        # The next game would meet the same fault. But one that is stuck for good holds up no other.
        if fixture not in self._stopped_before and cause.code != "stopped":
            self._waiting.clear()
        return False


def _play_and_score(game: Game, observer: Work) -> None:
    for stage in GAME_STAGES[game.status == Game.Status.FINISHED :]:
        job = enqueue([stage], game)
        # Even when halted: the observer then pauses it, so that no worker takes it up.
        see_through(job, observer)
        if job.status != Job.Status.DONE:
            raise job.failure(Paused)


def _produce(tournament: Tournament, game: Game, work: Work) -> None:
    """Queue the story and the audio, if they are asked for and the game has not had them."""
    spec = tournament.spec
    if not (spec.produce or spec.publish):
        return
    had = {"match__published_at__isnull": False} if spec.publish else {"match__isnull": False}
    if not Game.objects.filter(pk=game.pk, **had).exists():
        stages = plan(produce=True, publish=spec.publish)
        hasten(_queue([stage for stage in stages if stage not in GAME_STAGES], game, work))


def _queue(stages: list[str], game: Game, work: Work) -> Job:
    """Under the tournament's lock, so that a stop either finds this job or is found by it."""
    with work.saving():
        job = enqueue(stages, game)
        if by := work.stopped_by():
            mark(job, by)
    return job
