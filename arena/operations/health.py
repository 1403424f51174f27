"""Checks of an installation's services. Each gives (name, ok, detail)."""

from django.conf import settings
from django.core.cache import cache as default_cache
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

Check = tuple[str, bool, str]
BUCKET_SETTINGS = "WOLFCAST_STORAGE_URL, WOLFCAST_STORAGE_ADDRESSING and the AWS_ variables"


def database() -> Check:
    place = f"{connection.display_name}, {connection.settings_dict['NAME']}"
    try:
        executor = MigrationExecutor(connection)
    except DatabaseError as error:
        return "database", False, f"{place}: {_plain(error)}. Check DATABASE_URL"
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return "database", False, f"{place}: its tables are out of date. Run: wolfcast migrate"
    return "database", True, place


def broker() -> Check:
    from kombu.connection import Connection

    try:
        with Connection(settings.CELERY_BROKER_URL, connect_timeout=5) as link:
            link.connect()
            link.default_channel.queue_declare("celery")
            return "broker", True, link.as_uri()  # It masks the password.
    except Exception as error:  # Each transport has errors of its own.
        return "broker", False, f"{_plain(error)}. Check CELERY_BROKER_URL"


def cache() -> Check:
    try:
        default_cache.get("health")
    except Exception as error:
        advice = "WOLFCAST_CACHE_URL, or else CELERY_BROKER_URL"
        return "cache", False, f"{_plain(error)}. Check {advice}"
    return "cache", True, "Redis" if has_shared_cache() else "in each web process"


def has_shared_cache() -> bool:
    return "LOCATION" in settings.CACHES["default"]


def file_store() -> Check:
    bucket = getattr(default_storage, "bucket_name", None)
    place = f"the bucket {bucket}" if bucket else str(settings.MEDIA_ROOT)
    try:
        default_storage.delete(default_storage.save("health", ContentFile(b"ok")))
    except Exception as error:
        advice = BUCKET_SETTINGS if bucket else "WOLFCAST_HOME"
        return "files", False, f"{place}: {_plain(error)}. Check {advice}"
    return "files", True, place


def _plain(error: Exception) -> str:
    return " ".join(str(error).split()).rstrip(".")
