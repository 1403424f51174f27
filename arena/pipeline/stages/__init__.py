"""The stages. Any may run again without harm. Importing a module declares its stages."""

from arena.pipeline.stages import editing, evolving, game, ratings, tournaments, upgrading, webhooks  # noqa: F401
