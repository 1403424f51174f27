import logging
import os
import signal
import threading
import warnings
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser
from django.db import connection

from arena.home import locked
from arena.management.base import WolfcastCommand, whole_number
from arena.management.processes import supervise, worker_commands
from arena.operations import health
from arena.pipeline.registry import CONCURRENCY
from games.core.errors import WolfcastError

logger = logging.getLogger(__name__)


class Command(WolfcastCommand):
    help = "Run queued jobs: games, stories, audio and video."

    def add_arguments(self, parser: CommandParser) -> None:
        queues = ",".join(CONCURRENCY)
        parser.add_argument("--queues", default=queues, help=f"default: {queues}")
        parser.add_argument(
            "--concurrency", type=whole_number(1, 1000), help="jobs at once, for a single queue"
        )

    def handle(self, *, queues: str, concurrency: int | None, **options: Any) -> None:
        names = [name.strip() for name in queues.split(",")]
        if unknown := [name for name in names if name not in CONCURRENCY]:
            raise WolfcastError(f"no queue is called {unknown[0]!r}: use {', '.join(CONCURRENCY)}")
        chosen = [queue for queue in CONCURRENCY if queue in names]
        if len(chosen) == 1:
            if _wait_for_database():
                _work(chosen[0], concurrency or CONCURRENCY[chosen[0]])
        elif concurrency:
            raise WolfcastError("--concurrency needs a single queue, such as --queues games")
        else:
            self.report({}, f"Working on the queues {', '.join(chosen)} (Ctrl-C stops it)")
            supervise(worker_commands(chosen))


def _wait_for_database() -> bool:
    """Jobs would crash on tables that are not migrated yet. False if we are told to stop first."""
    stop = threading.Event()
    before = signal.signal(signal.SIGTERM, lambda *_: stop.set())
    said = None
    while not stop.is_set():
        _, ready, detail = health.database()
        connection.close()
        if ready:
            break
        if detail != said:
            logger.warning("Waiting for the database. %s", said := detail)
        stop.wait(2)
    signal.signal(signal.SIGTERM, before)
    return not stop.is_set()


def _work(queue: str, concurrency: int) -> None:
    from celery.exceptions import SecurityWarning
    from celery.signals import worker_ready

    from arena.celery import app

    # It warns against running as root with pickled messages; ours are JSON.
    warnings.simplefilter("ignore", SecurityWarning)
    # Celery prints a remark when it stops, which is no log line, and would land among them.
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    _prepare_broker()
    worker_ready.connect(_stop_quietly_on_interrupt)
    logger.info("Working on the queue %s, %s at a time", queue, concurrency)
    # Threads, because LiteLLM's native runtime does not survive a fork.
    app.Worker(
        hostname=f"{queue}-{os.getpid()}@%h",
        queues=[queue],
        pool_cls="threads",
        concurrency=concurrency,
        quiet=True,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    ).start()


def _prepare_broker() -> None:
    """Workers that start together would all create the SQLite broker's tables, and clash."""
    from arena.celery import app

    if settings.CELERY_BROKER_URL.startswith("sqla+"):
        with locked(settings.WOLFCAST_HOME / "broker.lock"), app.connection_for_write() as broker:
            for queue in CONCURRENCY:
                broker.default_channel.queue_declare(queue)


def _stop_quietly_on_interrupt(**_: object) -> None:
    """Ctrl-C means what SIGTERM means: hand the running jobs back, and stop."""
    signal.signal(signal.SIGINT, signal.getsignal(signal.SIGTERM))
