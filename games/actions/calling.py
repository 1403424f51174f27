"""The one way to ask a model for JSON. Each call is stored, budgeted and never paid for twice.

Only the network calls run in threads. The caller's thread does all the database work, so a
call in flight needs no connection. Do not call from inside a transaction: a rollback would
lose replies that were paid for.
"""

import threading
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from queue import Empty, SimpleQueue
from typing import Generic, TypeVar

from django.conf import settings
from django.db import InterfaceError, OperationalError, connection

from games.actions import spending
from games.actions.questions import Exchange, Question, exchange
from games.core.errors import Paused, Stopped
from games.llm.client import Patience, complete
from games.llm.messages import Completion, ProviderFault, Request
from games.models.calls import ModelCall
from games.work import Work

__all__ = ["Question", "ask", "ask_together"]

T = TypeVar("T")

# More than the seats of the largest table, so that a vote's ballots all fly together.
MAX_IN_FLIGHT = 32
# So that a whole table which refuses a vote is not asked twice before that is noticed.
MAX_SECOND_TRIES = 4
_POLL_SECONDS = 1.0
# A new connection to SQLite reads the whole schema, so it is kept through all but a slow call.
_SQLITE_IDLE_POLLS = 30
# How long a paid reply waits in memory for a database that is restarting.
_OUTAGE_SECONDS = 300


def ask(question: Question[T], work: Work) -> T | None:
    """The reply as the question reads it, or None if the model twice gave nothing usable.

    Raises Paused on a provider's fault or at the budget.
    """
    results: list[T | None] = []
    ask_together([question], work, lambda _, result: results.append(result))
    return results[0]


def ask_together(
    questions: Iterable[Question[T]], work: Work, take: Callable[[Question[T], T | None], None]
) -> None:
    """Ask at the same moment, handing each result to `take` as it arrives.

    Whatever stops it (Paused, Ctrl-C, an error in `take`), the calls in flight are stored first.
    """
    _Switchboard(work, take).run(questions)


@dataclass(eq=False)
class _Line(Generic[T]):
    """A question, and the call that it waits for."""

    question: Question[T]
    exchange: Exchange[T]
    call: ModelCall
    request: Request

    @property
    def is_second_try(self) -> bool:
        return len(self.request.messages) > len(self.question.messages)


class _Switchboard(Generic[T]):
    def __init__(self, work: Work, take: Callable[[Question[T], T | None], None]) -> None:
        self._work, self._take = work, take
        self._waiting: list[_Line[T]] = []
        self._flying: set[_Line[T]] = set()
        # From the threads: a call's outcome, or a remark for the user.
        self._inbox: SimpleQueue[tuple[_Line[T], Completion | Exception] | str] = SimpleQueue()
        self._stopping = threading.Event()
        self._renewed = time.monotonic()
        self._idle_polls = 0

    def run(self, questions: Iterable[Question[T]]) -> None:
        unasked = iter(questions)
        try:
            while True:
                while len(self._waiting) + len(self._flying) < MAX_IN_FLIGHT and (
                    question := next(unasked, None)
                ):
                    dialogue = exchange(question)
                    self._advance(question, dialogue, None)
                if not self._waiting and not self._flying:
                    return
                if self._waiting:
                    self._heed_stop()
                    self._launch()
                if landed := self._land():
                    line, outcome = landed
                    if isinstance(outcome, Exception):
                        self._heed_stop()  # It may be why the call was not tried again.
                    reply = line.call if isinstance(outcome, Completion) else outcome
                    self._advance(line.question, line.exchange, reply)
        except KeyboardInterrupt:
            if self._flying:
                self._work.note("Storing the calls in flight. Press Ctrl-C again to drop them.")
            raise
        finally:
            self._stopping.set()
            while self._flying:
                self._land()

    def _advance(
        self, question: Question[T], dialogue: Exchange[T], reply: ModelCall | Exception | None
    ) -> None:
        """Go on with a question until it needs a new call, or has its result."""
        try:
            if isinstance(reply, Exception):
                call, request = dialogue.throw(reply)
            else:
                call, request = dialogue.send(reply) if reply else next(dialogue)
            while stored := _stored_reply(call):
                call, request = dialogue.send(stored)
        except StopIteration as end:
            self._take(question, end.value)
        except ProviderFault as fault:
            raise Paused(f"{question.contestant}: {fault}", fault.code) from None
        else:
            self._waiting.append(_Line(question, dialogue, call, request))

    def _heed_stop(self) -> None:
        if self._work.stopped_by():
            raise Stopped

    def _sit_out(self, seconds: float) -> bool:
        """In a call's thread, before another try. False if there is to be none."""
        until = time.monotonic() + seconds
        while not self._stopping.wait(min(_POLL_SECONDS, until - time.monotonic())):
            is_over, stopped = time.monotonic() >= until, self._work.stopped_by()
            connection.close()
            if stopped or is_over:
                return not stopped
        return False

    def _launch(self) -> None:
        busy = set()
        for line in list(self._waiting):
            second_tries = sum(other.is_second_try for other in self._flying)
            if line.is_second_try and second_tries >= MAX_SECOND_TRIES:
                continue
            if line.call.contestant_id in busy or not spending.open_call(line.call):
                busy.add(line.call.contestant_id)
                continue
            # A daemon, so that a second Ctrl-C need not wait for the provider.
            threading.Thread(target=self._call, args=[line], daemon=True).start()
            self._flying.add(line)
            self._waiting.remove(line)

    def _call(self, line: _Line[T]) -> None:
        def remark(words: str) -> None:
            self._inbox.put(f"{line.question.contestant}: {words}")

        own = line.question.retries
        retries = settings.WOLFCAST_MODEL_RETRIES if own is None else own
        try:
            patience = Patience(settings.WOLFCAST_MODEL_TIMEOUT, retries, self._sit_out, remark)
            self._inbox.put((line, complete(line.request, patience)))
        except Exception as error:
            self._inbox.put((line, error))

    def _land(self) -> tuple[_Line[T], Completion | Exception] | None:
        """Wait a moment for a call to end, and store it."""
        if time.monotonic() - self._renewed > spending.HOLD_SECONDS / 4:
            _outlast_outage(partial(spending.keep_holding, [line.call for line in self._flying]))
            self._renewed = time.monotonic()
        try:
            news = self._inbox.get(timeout=_POLL_SECONDS)
        except Empty:
            self._idle_polls += 1
            # Many games wait on slow models at once, and PostgreSQL has few connections.
            kept = connection.vendor == "sqlite" and self._idle_polls < _SQLITE_IDLE_POLLS
            if not kept and not connection.in_atomic_block:
                connection.close()
            return None
        self._idle_polls = 0
        if isinstance(news, str):
            if not self._stopping.is_set():
                self._work.note(news)
            return None
        line, outcome = news
        self._flying.discard(line)
        try:
            _outlast_outage(partial(spending.close_call, line.call, outcome))
        except KeyboardInterrupt:
            # It is paid for, and a busy database can make this the moment of a Ctrl-C.
            self._flying.add(line)
            self._inbox.put(news)
            raise
        return news


def _outlast_outage(write: Callable[[], None]) -> None:
    deadline = time.monotonic() + _OUTAGE_SECONDS
    while True:
        try:
            return write()
        except (InterfaceError, OperationalError):
            if connection.in_atomic_block or time.monotonic() > deadline:
                raise
            connection.close()
            time.sleep(_POLL_SECONDS)


def _stored_reply(call: ModelCall) -> ModelCall | None:
    equal = ModelCall.objects.filter(digest=call.digest)
    if not equal.exists():  # Nearly every call is new, and this is the cheapest way to learn so.
        return None
    standing = equal.filter(set_aside=False).exclude(ending="prompt_cut")
    earlier = list(standing.defer("prompt").order_by("pk"))
    if any(other.status == ModelCall.Status.IN_FLIGHT for other in earlier):
        # Work is resumed only when its last owner is gone, so nobody waits for that call.
        spending.write_off(equal)
    return next((other for other in earlier if other.status == ModelCall.Status.ANSWERED), None)
