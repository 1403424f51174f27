"""Reads a batch of files, one game at a time. A bad file is a result, and the batch goes on."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from games.checking import check_log
from games.core.errors import LogError, WolfcastError
from games.core.records import printable
from games.files.archives import File, TooLarge, in_folder, in_memory, is_folder, on_disk, unpacked
from games.files.decoding import Note, unheard
from games.importers import formats
from games.logs import AnyLog
from games.werewolf.importers import werewolf_arena
from games.werewolf.rules.log import GameLog

# In a folder or an archive, a file with another ending may be anything: a README, a picture.
_GAME_ENDINGS = (".json", ".jsonl", ".log", ".gz", ".zip")
_GAME_NAME, _REASONING_NAME = "game_complete", "game_logs"


@dataclass(frozen=True)
class Reading:
    """One game of a batch: its checked log, or the reason why there is none."""

    name: str
    log: AnyLog | None = None
    error: WolfcastError | None = None
    # The share of the batch that has been read, from 0 to 1.
    progress: float = 1

    @property
    def message(self) -> str:
        return printable(f"{self.name}: {self.error}") if self.error else ""


def read_files(contents: Mapping[str, bytes], note: Note = unheard) -> Iterator[Reading]:
    """Each game in these files or archives, or why there is none. `note` gets the warnings."""
    return _Batch(note).read(in_memory(contents))


def read_paths(paths: Sequence[Path], note: Note = unheard) -> Iterator[Reading]:
    """Like `read_files`, for files and folders on disk."""
    return _Batch(note).read([path if is_folder(path) else on_disk(path) for path in paths])


class _Batch:
    def __init__(self, note: Note) -> None:
        self._note = note
        # Werewolf Arena's reasoning files: those that a game has claimed, and those met alone.
        self._claimed: set[str] = set()
        self._alone: dict[str, str] = {}

    def read(self, given: Sequence[File | Path]) -> Iterator[Reading]:
        for index, item in enumerate(given):
            start, width = index / len(given), 1 / len(given)
            if isinstance(item, Path):
                yield from self._folder(item, start, width)
            else:
                yield from self._file(item, start, width)
        for key, name in self._alone.items():
            if key not in self._claimed:
                reason = "holds only the reasoning of a Werewolf Arena game"
                error = LogError(f"{reason}: import it with {_GAME_NAME}.json", "reasoning_alone")
                yield Reading(name, error=error)

    def _folder(self, folder: Path, start: float, width: float) -> Iterator[Reading]:
        closed: list[OSError] = []
        files = list(in_folder(folder, closed.append))
        for error in closed:
            yield Reading(str(error.filename), None, LogError(f"cannot be read: {error.strerror}"))
        yield from self._expecting_a_game(str(folder), self._each(files, start, width))

    def _expecting_a_game(self, name: str, readings: Iterable[Reading]) -> Iterator[Reading]:
        alone, empty = len(self._alone), True
        for reading in readings:
            empty = False
            yield reading
        if empty and alone == len(self._alone):
            yield Reading(name, error=LogError("holds no game", "not_a_game"))

    def _each(self, files: Sequence[File], start: float, width: float) -> Iterator[Reading]:
        for index, file in enumerate(files):
            yield from self._file(file, start + width * index / len(files), width / len(files))
            if file.allowance and file.allowance.is_spent:
                return

    def _file(self, file: File, start: float, width: float) -> Iterator[Reading]:
        if file.found and file.key in self._claimed:
            return
        may_be_anything = file.found and not file.name.lower().endswith(_GAME_ENDINGS)
        try:
            with unpacked(file) as content:
                if isinstance(content, list):
                    readings = self._each(content, start, width)
                    if not may_be_anything:
                        readings = self._expecting_a_game(file.name, readings)
                    yield from readings
                elif log := self._game(file, formats.parse(content, file.name, self._note)):
                    check_log(log)
                    yield Reading(file.name, log, progress=start + width)
        except WolfcastError as error:
            if may_be_anything and isinstance(error, formats.NotAGame):
                self._note(f"{file.name}: passed over, as it is no game")
            elif may_be_anything and isinstance(error, TooLarge):
                self._note(f"{file.name}: passed over: {error}")
            else:
                yield Reading(file.name, error=error, progress=start + width)

    def _game(self, file: File, document: Any) -> AnyLog | None:
        if werewolf_arena.is_reasoning(document):
            self._alone[file.key] = file.name
            return None
        if isinstance(document, dict) and werewolf_arena.recognises(document):
            return self._with_reasoning(file, document)
        return formats.to_log(document)

    def _with_reasoning(self, file: File, document: dict[str, Any]) -> GameLog:
        name = file.base_name.removesuffix(".gz").replace("game_partial", _GAME_NAME)
        paired = _GAME_NAME in name
        name = name.replace(_GAME_NAME, _REASONING_NAME) if paired else f"{_REASONING_NAME}.json"
        reasoning = file.beside(name) or file.beside(f"{name}.gz")
        if reasoning and paired:
            self._claimed.add(reasoning.key)
        log = werewolf_arena.read(document)
        if reasoning is None:
            return log
        try:
            with unpacked(reasoning) as content:
                if isinstance(content, list):
                    raise LogError("it is an archive")
                thoughts = formats.parse(content, reasoning.name, self._note)
                log = werewolf_arena.read(document, thoughts)
            self._claimed.add(reasoning.key)
        except WolfcastError as error:
            # A stored log never changes, so going on would lose the thoughts for good.
            if paired:
                cure = "mend it, or move it away to import the game without thoughts"
                raise LogError(
                    f"{reasoning.base_name} beside it: {error}; {cure}", error.code
                ) from error
        return log
