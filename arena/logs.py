"""Log lines that say which job and game they are about."""

import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime

_subject: ContextVar[dict[str, object] | None] = ContextVar("subject", default=None)


@contextmanager
def logging_about(**ids: object) -> Iterator[None]:
    token = _subject.set({name: value for name, value in ids.items() if value is not None})
    try:
        yield
    finally:
        _subject.reset(token)


class PlainFormatter(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:
        about = "".join(f" {name}={value}" for name, value in (_subject.get() or {}).items())
        return f"{self.formatTime(record)} {record.levelname}{about}: {record.message}"


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "message": record.getMessage(),
            **(_subject.get() or {}),
        }
        if record.exc_info:
            line["exception"] = self.formatException(record.exc_info)
        return json.dumps(line)


class ForeignHostFilter(logging.Filter):
    """Django's line, with its traceback, asks for a setting that an operator here does not have."""

    def filter(self, record: logging.LogRecord) -> bool:
        host = record.request.META.get("HTTP_HOST")  # type: ignore[attr-defined]
        record.msg = "Refused a request for the host %r, which WOLFCAST_SITE_URL does not name"
        record.args, record.exc_info = (host,), None
        return True
