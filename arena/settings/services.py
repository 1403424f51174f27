"""The database, the broker, the cache and the store of generated files."""

from contextlib import suppress
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured

from arena.settings.environment import choice, text
from arena.settings.product import WOLFCAST_HOME

_REDIS = ("redis://", "rediss://")


def _url(name: str, *schemes: str) -> str:
    url = text(name)
    if url and not url.startswith(schemes):
        raise ImproperlyConfigured(f"{name} must start with {' or '.join(schemes)}")
    return url


def _parsed_database(url: str) -> dict[str, Any]:
    """Neither the parser's error nor the server's is shown: both could quote the password."""
    with suppress(ValueError):
        database: dict[str, Any] = environ.Env.db_url_config(url)
        # A slash in the password ends the host early, and leaves the real one in the name.
        if url.startswith("sqlite://") or "@" not in database["NAME"]:
            return database
    raise ImproperlyConfigured(
        "DATABASE_URL is not a URL. Percent-encode the password's special characters"
    )


def _database() -> dict[str, Any]:
    database: dict[str, Any] = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": WOLFCAST_HOME / "wolfcast.sqlite3",
    }
    if url := _url("DATABASE_URL", "postgres://", "postgresql://", "sqlite://"):
        database = _parsed_database(url)
    if database["ENGINE"].endswith("sqlite3"):
        # Without IMMEDIATE, a transaction that reads and then writes fails instead of waiting.
        database["OPTIONS"] = {
            "transaction_mode": "IMMEDIATE",
            "timeout": 60,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL",
        }
    else:
        database.setdefault("OPTIONS", {}).setdefault("connect_timeout", 10)
    # Connecting costs more than a cached page does.
    return database | {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}


def _cache() -> dict[str, Any]:
    url = _url("WOLFCAST_CACHE_URL", *_REDIS) or CELERY_BROKER_URL
    if not url.startswith(_REDIS):
        return {
            "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
            "OPTIONS": {"MAX_ENTRIES": 2000},
        }
    return {
        "BACKEND": "django.core.cache.backends.redis.RedisCache",
        "LOCATION": url,
        "KEY_PREFIX": "wolfcast",
        "OPTIONS": {"socket_connect_timeout": 5, "socket_timeout": 5},
    }


def _file_store() -> dict[str, Any]:
    url = _url("WOLFCAST_STORAGE_URL", "s3://")
    if not url:
        return {"BACKEND": "django.core.files.storage.FileSystemStorage"}
    bucket, _, folder = url.removeprefix("s3://").partition("/")
    if not bucket:
        raise ImproperlyConfigured("WOLFCAST_STORAGE_URL must name a bucket, as in s3://BUCKET")
    addressing = choice("WOLFCAST_STORAGE_ADDRESSING", ("auto", "virtual", "path"))
    return {
        "BACKEND": "arena.operations.object_store.ObjectStore",
        "OPTIONS": {
            "bucket_name": bucket,
            "location": folder.strip("/"),
            "addressing_style": None if addressing == "auto" else addressing,
        },
    }


DATABASES = {"default": _database()}

CELERY_BROKER_URL = (
    _url("CELERY_BROKER_URL", *_REDIS) or f"sqla+sqlite:///{WOLFCAST_HOME / 'broker.sqlite3'}"
)
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_REDIRECT_STDOUTS = False
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None

CACHES = {"default": _cache()}

# Generated files. They have no public URL: a view checks who may see each one.
MEDIA_ROOT = WOLFCAST_HOME / "files"
STORAGES = {
    "default": _file_store(),
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
