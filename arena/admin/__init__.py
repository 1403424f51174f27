"""The editors' desk. Importing a module registers its screens."""

from arena.admin import (  # noqa: F401
    audits,
    collections,
    contestants,
    games,
    jobs,
    judging,
    live,
    matches,
    names,
    partners,
    spending,
    tournaments,
    users,
)
