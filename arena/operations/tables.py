"""A database's rows as JSON lines, the same on SQLite and PostgreSQL.

Rows are read and written with the models of the migrations that the database had, not with
today's. That is what lets a later release restore them, and then migrate them.
"""

import base64
import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from itertools import islice
from typing import IO, Any

from django.core.management.color import no_style
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models import DateField, Model
from django.utils.duration import duration_iso_string

from games.core.errors import WolfcastError

Migration = tuple[str, str]
_BATCH = 200


def applied_migrations() -> list[Migration]:
    return sorted(MigrationExecutor(connection).loader.applied_migrations)


def models_after(migrations: list[Migration]) -> list[type[Model]]:
    loader = MigrationExecutor(connection).loader
    if unknown := [migration for migration in migrations if migration not in loader.graph.nodes]:
        raise WolfcastError(
            f"the data is from a newer Wolfcast (it has the migration {'.'.join(unknown[0])}). "
            "Upgrade Wolfcast first"
        )
    models = loader.project_state(migrations).apps.get_models(include_auto_created=True)
    return [model for model in models if not model._meta.proxy]


def migrate_to(migrations: list[Migration]) -> None:
    """Give an empty database exactly these migrations."""
    applied = applied_migrations()
    if not set(applied) <= set(migrations):
        MigrationExecutor(connection).migrate([(app, None) for app in dict(applied)])
    executor = MigrationExecutor(connection)
    nodes = executor.loader.graph.node_map
    earlier = {parent.key for migration in migrations for parent in nodes[migration].parents}
    last = set(migrations) - earlier - set(executor.loader.applied_migrations)
    executor.migrate(sorted(last))


@contextmanager
def snapshot() -> Iterator[None]:
    """One moment's view of every table. Unlike `atomic` on SQLite, it keeps no writer waiting."""
    isolation = "" if connection.vendor == "sqlite" else " ISOLATION LEVEL REPEATABLE READ"
    with connection.cursor() as cursor:
        cursor.execute("BEGIN" + isolation)
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def dump_table(model: type[Model], out: IO[bytes]) -> None:
    columns = [field.attname for field in model._meta.local_concrete_fields]
    for row in model._base_manager.order_by("pk").values(*columns).iterator(_BATCH):
        out.write(json.dumps(row, default=_as_text).encode() + b"\n")


def load_table(model: type[Model], lines: Iterable[bytes]) -> None:
    fields = model._meta.local_concrete_fields
    for field in fields:
        if isinstance(field, DateField):
            field.auto_now = field.auto_now_add = False  # The model is a copy, not the live one.
    rows = (
        model(**{field.attname: field.to_python(row[field.attname]) for field in fields})
        for row in map(json.loads, lines)
    )
    while batch := list(islice(rows, _BATCH)):
        model._base_manager.bulk_create(batch)
    _execute(connection.ops.sequence_reset_sql(no_style(), [model]))


def empty_tables(models: list[type[Model]]) -> None:
    """Migrations leave rows of their own, such as permissions."""
    _execute(connection.ops.sql_flush(no_style(), [model._meta.db_table for model in models]))


def _execute(statements: Iterable[str]) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)


def _as_text(value: Any) -> str:
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return duration_iso_string(value) if isinstance(value, timedelta) else str(value)
