"""The real settings, with an empty view to compare pages with."""

from arena.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.site.urls"
