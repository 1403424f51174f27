"""Apps, middleware, templates, languages and logs."""

from pathlib import Path

from arena.settings.environment import choice, flag, time_zone
from games.core.languages import TRAITS

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries templates/ and static/ inside this package; a checkout has them beside it.
_BUNDLE = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent

DEBUG = flag("WOLFCAST_DEBUG")

INSTALLED_APPS = [
    "arena",
    "media",
    "summaries",
    "games",
    "unfold",
    # The desk is loaded with the URLs, so that commands and workers start without it.
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.sitemaps",
    "django.contrib.staticfiles",
    "axes",
    "corsheaders",
    "drf_spectacular_sidecar",
]

MIDDLEWARE = [
    "arena.operations.probes.answer_probes",
    "corsheaders.middleware.CorsMiddleware",
    "arena.presentation.problems.answer_with_problems",
    "django.middleware.security.SecurityMiddleware",
    "arena.operations.static_files.CompressingWhiteNoise",
    "arena.operations.policy.ContentPolicyMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "arena.admin.polling.keep_messages_unread",
    "arena.admin.held_forms.hold_forms",
    "arena.once.middleware.OnceMiddleware",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "arena.urls"
WSGI_APPLICATION = "arena.wsgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Django's own limits are too low for a folder of logs, a long review or a large collection.
DATA_UPLOAD_MAX_NUMBER_FILES = 1000
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000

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
                "arena.presentation.spoilers.context",
            ],
            # Nearly every template uses these, so none has to load them.
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "arena.web.tags.site",
            ],
            "libraries": {
                "desk": "arena.admin.tags",
                "judging": "arena.web.tags.judging",
                "live": "arena.web.tags.live",
                "mistakes": "arena.web.tags.mistakes",
                "scores": "arena.web.tags.scores",
                "standings": "arena.web.tags.standings",
            },
        },
    }
]

LANGUAGE_CODE = "en"
LANGUAGES = [(traits.interface, traits.name) for traits in TRAITS.values() if traits.interface]
LOCALE_PATHS = [_PACKAGE / "locale"]
TIME_ZONE = time_zone("WOLFCAST_TIME_ZONE")

# Served straight from the package, so that nobody has to run collectstatic.
STATIC_URL = "/static/"
STATICFILES_DIRS = [_BUNDLE / "static"]
WHITENOISE_USE_FINDERS = True

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {"class": "arena.logs.PlainFormatter"},
        "json": {"class": "arena.logs.JsonFormatter"},
    },
    "filters": {"foreign host": {"()": "arena.logs.ForeignHostFilter"}},
    "handlers": {
        "stderr": {
            "class": "logging.StreamHandler",
            "formatter": choice("WOLFCAST_LOG_FORMAT", ("plain", "json")),
        }
    },
    # The level is Wolfcast's alone: at DEBUG, libraries would log requests with their keys.
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
        "django.security.DisallowedHost": {"filters": ["foreign host"]},
        **{
            package: {
                "level": choice("WOLFCAST_LOG_LEVEL", ("warning", "debug", "info", "error")).upper()
            }
            for package in ("arena", "media", "summaries", "games")
        },
    },
}
