"""Games and debates from files. Each format has a module beside the rules of its kind."""

from games.importers.batch import Reading, read_files, read_paths

__all__ = ["Reading", "read_files", "read_paths"]
