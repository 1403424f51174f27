"""The real settings, with each transaction's times noted in a file of the home."""

import json
import sys
import time
from typing import Any

from django.db.backends.sqlite3.base import DatabaseWrapper

from arena.settings import *  # noqa: F403
from arena.settings.product import WOLFCAST_HOME

_FILE = (WOLFCAST_HOME / "locks.jsonl").open("a", buffering=1)
_PLUMBING = {"__enter__", "inner", "set_autocommit", "saving", "_begin"}
_django: Any = DatabaseWrapper
_start, _end = _django._start_transaction_under_autocommit, _django._commit


def _begin(self: Any) -> None:
    frame: Any = sys._getframe()
    while frame.f_code.co_name in _PLUMBING:
        decorated, frame = frame.f_locals.get("func"), frame.f_back
    caller = decorated.__name__ if decorated else frame.f_code.co_name
    asked = time.time()
    _start(self)
    self.timing = caller, asked, time.time()


def _commit(self: Any) -> None:
    _end(self)
    caller, asked, begun = self.timing
    _FILE.write(json.dumps([caller, asked, begun - asked, time.time() - begun]) + "\n")


_django._start_transaction_under_autocommit, _django._commit = _begin, _commit
