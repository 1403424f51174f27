"""Reads of a game's sound and pictures. Importing this loads no voice engine."""

from media.script import reading_timeline

__all__ = ["reading_timeline"]
