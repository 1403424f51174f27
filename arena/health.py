"""Checks of an installation's services. Each gives (name, ok, detail)."""

from django.conf import settings
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from kombu import Connection

Check = tuple[str, bool, str]


def database() -> Check:
    place = f"{connection.display_name}, {connection.settings_dict['NAME']}"
    try:
        executor = MigrationExecutor(connection)
    except DatabaseError as error:
        return "database", False, f"{place}: {' '.join(str(error).split())}. Check DATABASE_URL"
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return "database", False, f"{place}: its tables are out of date. Run: wolfcast migrate"
    return "database", True, place


def broker() -> Check:
    try:
        with Connection(settings.CELERY_BROKER_URL, connect_timeout=5) as link:
            link.connect()
            link.default_channel.queue_declare("celery")
            return "broker", True, link.as_uri()  # It masks the password.
    except Exception as error:  # Each transport has errors of its own.
        return "broker", False, f"{error}. Check CELERY_BROKER_URL"
