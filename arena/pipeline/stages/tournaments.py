"""Plays a tournament's games, several at once, each through job rows of its own.

The tournament's job runs them in its own threads, so it is the same with and without a worker,
and it cannot wait for a slot that it holds itself.
"""

import threading
from collections import deque
from collections.abc import Iterable
from queue import Empty, SimpleQueue

from django.db import connection
from django.utils.translation import gettext_noop

from arena.pipeline.jobs.actions import enqueue, hasten, open_jobs
from arena.pipeline.jobs.dispatch import submit
from arena.pipeline.jobs.models import Job
from arena.pipeline.jobs.running import see_through
from arena.pipeline.registry import Stage, plan
from games.actions.rounds import move_on
from games.actions.tournaments import close_fixture, start_fixture
from games.core.errors import Paused, WolfcastError
from games.models import Game
from games.models.tournaments import Fixture, Tournament
from games.queries.rounds import end_of_round
from games.queries.tournaments import most_dramatic, open_fixtures, progress_of
from games.work import Work

GAME_STAGES = ("play", "score")
_POLL_SECONDS = 0.3


@Stage("tournament", gettext_noop("Playing the tournament"), subject=(Tournament, "name"))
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
        _produce(tournament, game)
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
        self._playing: dict[Fixture, threading.Thread] = {}
        self._stopped_before = {f for f in self._waiting if f.game and f.game.pause_reason}
        self._causes: list[Paused] = []
        self._ended: SimpleQueue[tuple[Fixture, WolfcastError | None]] = SimpleQueue()
        self._observer = _Observer(work)

    def play(self) -> None:
        progress = progress_of(self._tournament)
        done = progress.done
        try:
            while self._waiting or self._playing:
                self._work.progress(done, progress.games)
                free = len(self._playing) < self._tournament.spec.parallel
                if self._waiting and free and self._ended.empty():
                    self._start(self._waiting.popleft())
                else:
                    done += self._collect()
            # If it was the worker's shutdown that stopped the games, this hands the job back.
            self._work.progress(done, progress.games)
        finally:
            self._halt()
        if self._causes:
            raise self._causes[0]

    def _start(self, fixture: Fixture) -> None:
        game = start_fixture(fixture, self._work)
        # A daemon, so that a second Ctrl-C need not wait for the provider.
        thread = threading.Thread(target=self._carry, args=[fixture, game], daemon=True)
        thread.start()
        self._playing[fixture] = thread

    def _collect(self) -> bool:
        """Wait a moment for a game to end. True if one is done."""
        try:
            fixture, cause = self._ended.get(timeout=_POLL_SECONDS)
        except Empty:
            return False
        assert fixture.game
        self._playing.pop(fixture).join()
        if not cause:
            close_fixture(fixture, self._work)
            _produce(self._tournament, fixture.game)
            return True
        self._causes.append(Paused(f"game {fixture.number} ({fixture.game}): {cause}", cause.code))
        # The next game would meet the same fault. But one that is stuck for good holds up no other.
        if fixture not in self._stopped_before:
            self._waiting.clear()
        return False

    def _halt(self) -> None:
        self._observer.halted.set()
        for thread in self._playing.values():
            thread.join(_POLL_SECONDS)
        if any(thread.is_alive() for thread in self._playing.values()):
            self._work.note("Storing the calls in flight before stopping.")
        for thread in self._playing.values():
            thread.join()

    def _carry(self, fixture: Fixture, game: Game) -> None:
        """In a thread of its own: play and score the game, and say what stopped it, if anything."""
        cause: WolfcastError | None = Paused("interrupted", "interrupted")
        try:
            stages = GAME_STAGES[game.status == Game.Status.FINISHED :]
            cause = next(filter(None, (self._run(stage, game) for stage in stages)), None)
        except KeyboardInterrupt:
            pass
        except Exception as error:
            cause = Paused(f"{type(error).__name__}: {error}")
        finally:
            connection.close()
            self._ended.put((fixture, cause))

    def _run(self, stage: str, game: Game) -> WolfcastError | None:
        job = enqueue([stage], game)
        # Even when halted: the observer then pauses it, so that no worker takes it up.
        see_through(job, self._observer)
        return None if job.status == Job.Status.DONE else job.failure(Paused)


class _Observer(Work):
    """Watches the games' jobs, and stops them as Ctrl-C would when the tournament stops."""

    def __init__(self, work: Work) -> None:
        self._work = work
        self.halted = threading.Event()

    def progress(self, done: float, total: float | None) -> None:
        if self.halted.is_set():
            raise KeyboardInterrupt

    def note(self, message: str) -> None:
        self._work.note(message)


def _produce(tournament: Tournament, game: Game) -> None:
    """Queue the story and the audio, if they are asked for and the game has not had them."""
    spec = tournament.spec
    if not (spec.produce or spec.publish):
        return
    had = {"match__published_at__isnull": False} if spec.publish else {"match__isnull": False}
    if not Game.objects.filter(pk=game.pk, **had).exists():
        stages = plan(produce=True, publish=spec.publish)
        hasten(enqueue([stage for stage in stages if stage not in GAME_STAGES], game))
