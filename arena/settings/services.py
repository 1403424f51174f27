"""The database, the broker, the cache and the store of generated files."""

from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

from django.core.exceptions import ImproperlyConfigured

from arena.settings.environment import choice, text
from arena.settings.product import WOLFCAST_HOME

# In a database's URL, these are for Django and not for the server.
_SWITCHES = ("ATOMIC_REQUESTS", "AUTOCOMMIT", "DISABLE_SERVER_SIDE_CURSORS")
_OURS = (*_SWITCHES, "CONN_MAX_AGE", "CONN_HEALTH_CHECKS")
_REDIS = ("redis://", "rediss://")


def _url(name: str, *schemes: str) -> str:
    url = text(name)
    if url and not url.startswith(schemes):
        raise ImproperlyConfigured(f"{name} must start with {' or '.join(schemes)}")
    return url


def _postgresql(url: str) -> dict[str, Any]:
    """Neither the parser's error nor the server's is shown: both could quote the password."""
    from psycopg import ProgrammingError
    from psycopg.conninfo import conninfo_to_dict

    address, _, query = url.partition("?")
    given = dict(parse_qsl(query))
    with suppress(ProgrammingError):
        found = conninfo_to_dict(address)
        # A path before the name is a socket's folder. But a slash in the password ends the host
        # early, and leaves the real one in the name.
        folder, _, name = str(found.get("dbname", "")).rpartition("/")
        if "@" not in folder + name:
            return {
                "ENGINE": "django.db.backends.postgresql",
                "NAME": name,
                **{key.upper(): found.get(key, "") for key in ("user", "password", "port")},
                "HOST": folder or found.get("host", ""),
                "OPTIONS": {"connect_timeout": 10}
                | {key: value for key, value in given.items() if key.upper() not in _OURS},
                **{
                    k.upper(): v not in ("False", "0")
                    for k, v in given.items()
                    if k.upper() in _SWITCHES
                },
            }
    raise ImproperlyConfigured(
        "DATABASE_URL is not a URL. Percent-encode the password's special characters"
    )


def _sqlite(url: str) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": unquote(urlsplit(url).path[1:]) or ":memory:"
        if url
        else WOLFCAST_HOME / "wolfcast.sqlite3",
        # Without IMMEDIATE, a transaction that reads and then writes fails instead of waiting.
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 60,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL",
        },
    }


def _database() -> dict[str, Any]:
    url = _url("DATABASE_URL", "postgres://", "postgresql://", "sqlite://")
    database = _postgresql(url) if url.startswith("postgres") else _sqlite(url)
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
