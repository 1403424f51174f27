"""The stages. Any may run again without harm. Importing a module declares its stages."""

from arena.pipeline.stages import editing, evolving, game, listing, ratings, tournaments, webhooks  # noqa: F401
