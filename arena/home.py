"""The folder that holds all of an installation's data."""

import pkgutil
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.files import locks
from django.core.management import call_command
from django.db import connection


def prepare_home(path: str) -> Path:
    home = Path(path).expanduser().resolve()
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"WOLFCAST_HOME ({home}) cannot be used as a folder: {error.strerror}"
        ) from error
    return home


def last_address(home: Path) -> str:
    """Where this installation was last served on loopback, for the links that commands print."""
    file = home / "port"
    port = file.read_text().strip() if file.is_file() else ""
    return f"http://127.0.0.1:{port if port.isdecimal() else 8000}"


def store_port(home: Path, port: int) -> None:
    (home / "port").write_text(str(port))


def stored_secret_key(home: Path) -> str:
    """This installation's key, generated at first use."""
    file = home / "secret-key"
    try:
        with locked(home / "secret-key.lock"):
            if not file.exists() or not file.stat().st_size:
                store_secret_key(home, secrets.token_urlsafe(50))
            return file.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(
            f"the secret key cannot be kept in WOLFCAST_HOME ({home}): {error.strerror}"
        ) from error


def store_secret_key(home: Path, key: str) -> None:
    file = home / "secret-key"
    file.touch(mode=0o600)
    file.write_text(key)


def migrate_embedded_database() -> None:
    """Bring SQLite up to date. A database server is its operator's to migrate."""
    if connection.vendor != "sqlite":
        return
    with locked(settings.WOLFCAST_HOME / "migrate.lock"):
        if _lacks_migrations():
            call_command("migrate", verbosity=0, interactive=False)


def _lacks_migrations() -> bool:
    """By their files' names, since Django's own plan imports every migration."""
    from django.db.migrations.recorder import MigrationRecorder

    applied = MigrationRecorder(connection).applied_migrations()
    return any(
        (app.label, module.name) not in applied
        for app in apps.get_app_configs()
        for module in pkgutil.iter_modules([str(Path(app.path, "migrations"))])
    )


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """One process at a time."""
    with path.open("a") as file:
        locks.lock(file, locks.LOCK_EX)
        yield
