"""Has SQLite's writers take turns.

A writer that finds SQLite locked sleeps, longer each time, and any other may go first meanwhile.
So a stream of short writes can keep an editor or a lease waiting for a minute. Here only the one in
the turnstile asks SQLite, and each process sends one thread at a time. SQLite's own lock still
guards the data, so whoever cannot get into the turnstile in time goes on without it.
"""

import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from django.core.files import locks
from django.db.backends.base.base import BaseDatabaseWrapper

_WRITES = ("BEGIN IMMEDIATE", "INSERT", "UPDATE", "DELETE")
_PATIENCE_SECONDS, _POLL_SECONDS = 10, 0.001
_AT_ONCE = locks.LOCK_EX | locks.LOCK_NB
_threads = threading.Lock()


def install_turnstile(connection: BaseDatabaseWrapper, **signal: Any) -> None:
    wrappers = connection.execute_wrappers
    if connection.vendor == "sqlite" and os.name == "posix" and _in_turn not in wrappers:
        wrappers.insert(0, _in_turn)


def _in_turn(execute: Callable[..., Any], sql: str, params: Any, many: bool, context: Any) -> Any:
    database = context["connection"]
    if database.connection.in_transaction or not sql.startswith(_WRITES):
        return execute(sql, params, many, context)
    with _turn(database):
        return execute(sql, params, many, context)


@contextmanager
def _turn(database: Any) -> Iterator[None]:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    with ExitStack() as held:
        if not database.is_in_memory_db() and _threads.acquire(timeout=_PATIENCE_SECONDS):
            held.callback(_threads.release)
            with suppress(OSError):  # Such as a full disk, which SQLite reports itself.
                file = os.open(f"{database.settings_dict['NAME']}-turn", os.O_CREAT, 0o644)
                held.callback(os.close, file)
                while time.monotonic() < deadline and not locks.lock(file, _AT_ONCE):
                    time.sleep(_POLL_SECONDS)
        yield
