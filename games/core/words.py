"""The one loader of words. Each app keeps them in `words/LANGUAGE/`, as TOML and as templates."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib import resources
from pathlib import Path
from typing import Any


def words_folder(app: str) -> Path:
    return Path(str(resources.files(app)), "words")


@dataclass(frozen=True)
class WordFile:
    """`APP/words/LANGUAGE/NAME.toml`, which every language has."""

    app: str
    name: str

    def table(self, language: str) -> dict[str, Any]:
        return _read(self, language)

    def say(self, key: str, language: str, turn: int = 0, /, **slots: object) -> str:
        """The wording under a dotted key, filled in. `turn` picks among a list of wordings."""
        entry: Any = self.table(language)
        for part in key.split("."):
            entry = entry[part]
        wording: str = entry[turn % len(entry)] if isinstance(entry, list) else entry
        return wording.format(**slots)


@cache
def _read(file: WordFile, language: str) -> dict[str, Any]:
    path = words_folder(file.app) / language / f"{file.name}.toml"
    return tomllib.loads(path.read_text("utf-8"))
