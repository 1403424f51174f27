"""The settings of commands that only read games: without the site's apps, they start sooner."""

from arena.settings import *  # noqa: F403

INSTALLED_APPS = [
    *("arena", "media", "summaries", "games"),
    *("django.contrib.auth", "django.contrib.contenttypes"),
]
