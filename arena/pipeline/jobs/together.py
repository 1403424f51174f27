"""Runs several games' jobs at once, in threads of this process, so that it needs no worker."""

import threading
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from functools import partial
from queue import Empty, SimpleQueue
from typing import Generic, TypeVar

from django.db import connection, transaction

from arena.outages import outage_behind
from arena.pipeline.jobs.actions import enqueue, pause_queued
from arena.pipeline.jobs.running import run_now, stages_left
from games.core.errors import Paused, WolfcastError
from games.models import Game
from games.work import Work

K = TypeVar("K")

_POLL_SECONDS = 0.3


class Threads(Generic[K]):
    """Each runs a function of an observer, which stops its jobs as Ctrl-C would on `halt`."""

    def __init__(self, work: Work) -> None:
        self._work, self._observer = work, _Observer(work)
        self._running: dict[K, threading.Thread] = {}
        self._ended: SimpleQueue[tuple[K, WolfcastError | None]] = SimpleQueue()

    def __len__(self) -> int:
        return len(self._running)

    def has_room(self, most: int) -> bool:
        """Not while one waits to be collected: what stopped it may stop the next too."""
        return len(self) < most and self._ended.empty()

    def start(self, key: K, run: Callable[[Work], None]) -> None:
        # A daemon, so that a second Ctrl-C need not wait for the provider.
        thread = threading.Thread(target=self._carry, args=[key, run], daemon=True)
        thread.start()
        self._running[key] = thread

    def collect(self) -> tuple[K, WolfcastError | None] | None:
        """Wait a moment for one to end, and say what stopped it, if anything."""
        try:
            key, cause = self._ended.get(timeout=_POLL_SECONDS)
        except Empty:
            return None
        self._running.pop(key).join()
        return key, cause

    def halt(self) -> None:
        self._observer.halted.set()
        for thread in self._running.values():
            thread.join(_POLL_SECONDS / len(self))
        if any(thread.is_alive() for thread in self._running.values()):
            self._work.note("Storing the calls in flight before stopping.")
        for thread in self._running.values():
            thread.join()

    def _carry(self, key: K, run: Callable[[Work], None]) -> None:
        cause: WolfcastError | None = Paused("interrupted", "interrupted")
        try:
            run(self._observer)
            cause = None
        except KeyboardInterrupt:
            pass
        except WolfcastError as error:
            cause = error
        except Exception as error:
            cause = outage_behind(error) or Paused(f"{type(error).__name__}: {error}")
        finally:
            connection.close()
            self._ended.put((key, cause))


class _Observer(Work):
    def __init__(self, work: Work) -> None:
        self._work = work
        self.halted = threading.Event()

    def progress(self, done: float, total: float | None) -> None:
        if self.halted.is_set():
            raise KeyboardInterrupt

    def advanced(self) -> None:
        self._work.advanced()

    def note(self, message: str) -> None:
        self._work.note(message)


def run_together(
    stages: Mapping[Game, Sequence[str]],
    most: int,
    work: Work,
    ended: Callable[[Game, WolfcastError | None], bool],
) -> None:
    """Take each game through its stages. No further one is begun once `ended` returns False.

    All get their job first, so that `resume` knows what was asked for those that were not begun.
    """
    with transaction.atomic():
        jobs = {game: enqueue(stages[game], game) for game in stages}
    waiting, threads = deque(stages), Threads[Game](work)
    done, goes_on = 0, True
    stop: WolfcastError = Paused("interrupted", "interrupted")

    def run(game: Game, observer: Work) -> None:
        left = stages_left(stages[game], game, jobs[game].pk)
        run_now(left, game, lambda _: nullcontext(observer), unless_stopped=True)

    try:
        while threads or (waiting and goes_on):
            work.progress(done, len(stages))
            if waiting and goes_on and threads.has_room(most):
                game = waiting.popleft()
                threads.start(game, partial(run, game))
            elif news := threads.collect():
                done += 1
                if not ended(*news) and goes_on:
                    goes_on, stop = False, news[1] or stop
    finally:
        # Or a worker would take them up, and go on spending.
        try:
            pause_queued((jobs[game].pk for game in waiting), stop)
        finally:
            threads.halt()
