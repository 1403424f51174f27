"""A running job's hold on its row."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Self

from django.conf import settings
from django.db import Error, connection, transaction

from arena.pipeline.jobs.actions import held, leases_from_now, pulse
from arena.pipeline.jobs.models import Job
from games.core.errors import Stopped
from games.core.records import printable
from games.work import Work

logger = logging.getLogger(__name__)

# Set when this process is asked to stop: each job hands itself back at its next progress report.
stopping = threading.Event()


class LeaseLost(BaseException):
    """The job is no longer ours. Not an Exception, so that no stage's fallback swallows it."""


class Lease(Work):
    """Keeps the lease alive, and refuses writes once another attempt has taken over."""

    def __init__(self, job: Job, observer: Work) -> None:
        self._job = job
        self._observer = observer
        self._fraction: float | None = None
        self._notes: list[str] = []
        self._lost = self._warned = False
        self._stopped_by = ""
        self._ended = threading.Event()
        self._heart = threading.Thread(target=self._beat, name=f"lease-{job.pk}", daemon=True)

    def __enter__(self) -> Self:
        self._heart.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._ended.set()
        self._heart.join()
        if self._notes:
            self._renew()

    def progress(self, done: float, total: float | None) -> None:
        if self._lost or stopping.is_set():
            raise LeaseLost
        if self._stopped_by and self.stopped_by():
            raise Stopped
        self._fraction = done / total if total else None
        self._observer.progress(done, total)

    def advanced(self) -> None:
        if self._job.crashes:
            held(self._job).update(crashes=0)
            self._job.crashes = 0
        self._observer.advanced()

    def stopped_by(self) -> str:
        row = Job.objects.filter(pk=self._job.pk).values_list("stopped_by", flat=True)
        with suppress(Error):  # No call can start without the database either.
            self._stopped_by = next(iter(row), "")
        return self._stopped_by

    def note(self, message: str) -> None:
        self._notes.append(printable(message))
        logger.info("%s", message)
        self._observer.note(message)

    @contextmanager
    def saving(self) -> Iterator[None]:
        with transaction.atomic():
            # The update locks the row, so the lease cannot change hands before the commit.
            if not held(self._job).update(due_at=leases_from_now(1)):
                raise LeaseLost
            yield

    def _beat(self) -> None:
        # By the wall clock, which the lease goes by, and which runs on while a laptop sleeps.
        renewed = time.time()
        while not self._ended.wait(pulse()):
            if abs(time.time() - renewed) >= min(5, settings.WOLFCAST_LEASE_SECONDS / 4):
                renewed = time.time() if self._renew() else renewed
                self.stopped_by()  # For work that calls no model, and only reports progress.
                connection.close()

    def _renew(self) -> bool:
        """False if the database did not take it."""
        state = {"progress": self._fraction, "notes": self._notes}
        try:
            with transaction.atomic():  # The new lease counts from the end of any wait.
                self._lost = not held(self._job).update(due_at=leases_from_now(1), **state)
        except Error as error:
            if not self._warned:
                logger.warning("Could not renew the lease of job %s: %s", self._job.pk, error)
            self._warned = True
            return False
        self._warned = False
        return True
