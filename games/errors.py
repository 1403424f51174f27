"""The public name of the error that the public functions raise."""

from games.core.errors import WolfcastError

__all__ = ["WolfcastError"]
