"""Names the failures of the disk and of the database, with advice that fits the database in use."""

import errno
import shutil

from django.conf import settings
from django.db import Error, InterfaceError, OperationalError, connection

from games.core.errors import WolfcastError

# Work that one of these has stopped is sound, and `resume` takes it up.
OUTAGES = ("disk", "database")
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
# SQLite reports a full disk as any I/O error, or as a file that it cannot open.
_NEARLY_NOTHING = 2**20


def outage_behind(error: BaseException | None) -> WolfcastError | None:
    """The outage that this error or one of its causes stands for, if any does."""
    named = None
    while error:
        if isinstance(error, WolfcastError) and error.code in OUTAGES:
            named = named or error
        if isinstance(error, OSError) and error.errno in _NO_ROOM:
            return _full(": ".join(map(str, filter(None, [error.strerror, error.filename]))))
        if isinstance(error, Error):
            explain = _of_sqlite if connection.vendor == "sqlite" else _of_postgresql
            if outage := explain(error):
                return outage
        error = error.__cause__ or error.__context__
    return named


def _of_sqlite(error: Error) -> WolfcastError | None:
    file = connection.settings_dict["NAME"]
    match getattr(error.__cause__, "sqlite_errorname", "").split("_")[1:2]:
        case ["FULL"]:
            return _full(f"the database {file} cannot grow")
        case ["IOERR" | "CANTOPEN"]:
            if shutil.disk_usage(settings.WOLFCAST_HOME).free < _NEARLY_NOTHING:
                return _full(f"the database {file} cannot grow")
            advice = "Check that its disk has room, and that this user may write in its folder."
            return _database(f"{file} cannot be used: {error}. {advice}")
        case ["BUSY"]:
            return _database(f"{file} is locked by another program. Let that end, or stop it.")
        case ["READONLY"]:
            return _database(f"{file} is read-only. Let this user write to it and in its folder.")
    return None


def _of_postgresql(error: Error) -> WolfcastError | None:
    said = " ".join(str(error).split()).rstrip(".")
    state = getattr(error.__cause__, "sqlstate", None) or ""
    if state == "53100":
        return _full(f"PostgreSQL says: {said}", "on the database's server")
    if state == "25006":
        return _database(f"is read-only: {said}. DATABASE_URL must name one that takes writes.")
    if state in ("42P01", "42703"):
        return _database(f"has no tables, or old ones: {said}. Run `wolfcast migrate`.")
    is_lost = not state or state.startswith(("08", "57P"))
    if is_lost and isinstance(error, OperationalError | InterfaceError):
        advice = "Check that PostgreSQL is running, and DATABASE_URL."
        return _database(f"cannot be reached: {said}. {advice}")
    return None


def _full(detail: str, where: str = "there") -> WolfcastError:
    return WolfcastError(f"the disk is full ({detail}). Make room {where}.", "disk")


def _database(trouble: str) -> WolfcastError:
    return WolfcastError(f"the database {trouble}", "database")
