"""Games from files: one module a format, each giving the same log."""

from games.werewolf.importers.batch import Reading, read_files, read_paths

__all__ = ["Reading", "read_files", "read_paths"]
