from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from games.actions.storing import Then, nothing_more, store_log
from games.core.errors import Code
from games.core.records import printable
from games.importers import Reading, read_files, read_paths
from games.logs import AnyLog
from games.models import Game
from games.werewolf.importers import werewolf_arena
from games.werewolf.rules.events import KillVote
from games.werewolf.rules.log import GameLog
from games.work import Work


@dataclass(frozen=True)
class Imported:
    """What became of one game. A refused one has no `game`, and an `error` that names its file."""

    name: str
    game: Game | None = None
    is_new: bool = False
    error: str = ""
    code: Code = ""


def import_files(
    contents: Mapping[str, bytes], work: Work, then: Then = nothing_more
) -> list[Imported]:
    return list(_store_each(read_files(contents, work.note), work, then))


def import_paths(
    paths: Sequence[Path], work: Work, then: Then = nothing_more
) -> Iterator[Imported]:
    """Lazy, one game at a time, so that memory stays flat."""
    return _store_each(read_paths(paths, work.note), work, then)


def _store_each(readings: Iterable[Reading], work: Work, then: Then) -> Iterator[Imported]:
    for reading in readings:
        name, log = printable(reading.name), reading.log
        if log is None:
            assert reading.error
            yield Imported(name, error=reading.message, code=reading.error.code or "bad_log")
        else:
            if isinstance(log, GameLog) and _is_from_arena(log):
                log = _ArenaLog.model_construct(**dict(log))
            game, is_new = store_log(log, Game.Origin.IMPORTED, then)
            if not is_new and _has_thoughts(log) and not _has_thoughts(game.any_log):
                work.note(f"{name}: game {game.id} was stored without its reasoning, and stays so")
            yield Imported(name, game, is_new)
        work.progress(reading.progress, 1)


def _is_from_arena(log: GameLog) -> bool:
    return log.source is not None and log.source.format == werewolf_arena.SOURCE.format


def _has_thoughts(log: AnyLog) -> bool:
    return any(getattr(event, "reasoning", None) for event in log.events)


class _ArenaLog(GameLog):
    """A Werewolf Arena game is the same game with and without what its reasoning file adds."""

    def fingerprint(self) -> str:
        blank = {"seq": 0, "step": 0, "reasoning": None}
        events = tuple(
            event.model_copy(update={name: blank[name] for name in blank if hasattr(event, name)})
            for event in self.events
            if not isinstance(event, KillVote)
        )
        return GameLog.fingerprint(self.model_copy(update={"events": events}))
