"""Settings, from the environment or a `.env` in the working folder. See docs/settings.md."""

from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured

from arena.home import prepare_home, stored_secret_key

django_stubs_ext.monkeypatch()

env = environ.Env()
if Path(".env").is_file():
    env.read_env(".env", encoding="utf-8-sig", parse_comments=True)

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside this package; a checkout has them beside it.
_BUNDLE = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent

WOLFCAST_HOME = prepare_home(
    env("WOLFCAST_HOME", default="") or platformdirs.user_data_dir("wolfcast")
)
WOLFCAST_SITE_URL = (env("WOLFCAST_SITE_URL", default="") or "http://127.0.0.1:8000").rstrip("/")
WOLFCAST_VOICES_DIR = env("WOLFCAST_VOICES_DIR", default="")
WOLFCAST_VOICE_ENGINE = env("WOLFCAST_VOICE_ENGINE", default="") or "offline"
WOLFCAST_FONT = env("WOLFCAST_FONT", default="")
WOLFCAST_WRITER_MODEL = env("WOLFCAST_WRITER_MODEL", default="").strip()
WOLFCAST_CHECKER_MODEL = env("WOLFCAST_CHECKER_MODEL", default="").strip()
WOLFCAST_JUDGE_MODEL = env("WOLFCAST_JUDGE_MODEL", default="").strip()
WOLFCAST_JUDGE_OWN_GAMES = env.bool("WOLFCAST_JUDGE_OWN_GAMES", default=False)
WOLFCAST_MODEL_TIMEOUT = env.float("WOLFCAST_MODEL_TIMEOUT", default=300)
WOLFCAST_MODEL_RETRIES = env.int("WOLFCAST_MODEL_RETRIES", default=5)
WOLFCAST_LEASE_SECONDS = env.int("WOLFCAST_LEASE_SECONDS", default=30)

SECRET_KEY = env("WOLFCAST_SECRET_KEY", default="") or stored_secret_key(WOLFCAST_HOME)
DEBUG = env.bool("WOLFCAST_DEBUG", default=False)
ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]", urlsplit(WOLFCAST_SITE_URL).hostname or ""]

INSTALLED_APPS = [
    "arena",
    "media",
    "summaries",
    "games",
    "unfold",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.sitemaps",
    "django.contrib.staticfiles",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]

ROOT_URLCONF = "arena.urls"
WSGI_APPLICATION = "arena.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_BUNDLE / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]


def _database() -> dict[str, Any]:
    database: dict[str, Any] = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": WOLFCAST_HOME / "wolfcast.sqlite3",
    }
    if url := env("DATABASE_URL", default=""):
        if urlsplit(url).scheme not in ("postgres", "postgresql", "sqlite"):
            raise ImproperlyConfigured("DATABASE_URL must start with postgres:// or sqlite://")
        database = env.db_url_config(url)
    if database["ENGINE"].endswith("sqlite3"):
        # Without IMMEDIATE, a transaction that reads and then writes fails instead of waiting.
        database["OPTIONS"] = {
            "transaction_mode": "IMMEDIATE",
            "timeout": 60,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL",
        }
    return database


DATABASES = {"default": _database()}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("zh-hans", "简体中文")]
LOCALE_PATHS = [_PACKAGE / "locale"]
TIME_ZONE = env("WOLFCAST_TIME_ZONE", default="") or "UTC"

# Served straight from the package, so that nobody has to run collectstatic.
STATIC_URL = "/static/"
STATICFILES_DIRS = [_BUNDLE / "static"]
WHITENOISE_USE_FINDERS = True

# Generated files. They have no public URL: a view checks who may see each one.
MEDIA_ROOT = WOLFCAST_HOME / "files"

CELERY_BROKER_URL = (
    env("CELERY_BROKER_URL", default="") or f"sqla+sqlite:///{WOLFCAST_HOME / 'broker.sqlite3'}"
)
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_REDIRECT_STDOUTS = False
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True

UNFOLD = {"SITE_TITLE": "Wolfcast", "SITE_HEADER": "Wolfcast"}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": env("WOLFCAST_LOG_LEVEL", default="WARNING").upper()},
    "loggers": {"django": {"handlers": []}, "django.request": {"level": "ERROR"}},
}
