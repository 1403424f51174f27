"""The editors' desk. Importing a module registers its screens."""

from arena.admin import audits, judging  # noqa: F401
