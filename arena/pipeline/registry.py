"""What a stage is. Each is declared once, by `@Stage(…)` on its function in `stages/`."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import Literal, TypeVar, cast

from django.db.models import Model
from django.utils.functional import SimpleLazyObject

from arena.pipeline.jobs.models import Job
from games.work import Work

Queue = Literal["games", "media", "video"]
# Whose work it is at the desk. Operators see every job.
Duty = Literal["editing", "publishing", "operating"]
Goal = Literal["play", "score", "produce", "publish"]
Run = Callable[[Job, Work], None]
T = TypeVar("T")

# Jobs at once in one worker. Games mostly wait for models; speech takes every core it gets.
CONCURRENCY: dict[Queue, int] = {"games": 64, "media": 1, "video": 1}


@dataclass(frozen=True)
class Stage:
    """A decorator that declares its function as a stage."""

    # Stored in job rows, so it never changes.
    name: str
    # In English, and marked for the desk to translate.
    label: str
    duty: Duty = "operating"
    queue: Queue = "games"
    # If it fails or pauses, the stages after it still run.
    optional: bool = False
    # The request that `plan` includes it for.
    goal: Goal | None = None
    # Whether `plan` includes it only for a game as it was played, or only for an edition.
    only: Literal["original", "edition"] | None = None
    # What it works on, if not a game: the model whose key starts `Job.subject`, and its name field.
    subject: tuple[type[Model], str] | None = None
    # False for upkeep and schedules, which cost nothing and which nobody would think to restart.
    stoppable: bool = True
    # If it plays games through jobs of their own: the lookup from such a game to its subject.
    plays: str = ""

    def __call__(self, run: Run) -> Run:
        _stages[self.name], _runs[self.name] = self, run
        return run


def _at_first_use(declared: dict[str, T]) -> dict[str, T]:
    """The stages import nearly everything, which a command that runs none should not wait for."""

    def filled() -> dict[str, T]:
        import_module("arena.pipeline.stages")
        return declared

    return cast(dict[str, T], SimpleLazyObject(filled))


_stages: dict[str, Stage] = {}
_runs: dict[str, Run] = {}
# A game's stages run in the order of their declarations.
STAGES, RUNS = _at_first_use(_stages), _at_first_use(_runs)


def plan(
    *, play: bool = False, produce: bool = False, publish: bool = False, edition: bool = False
) -> list[str]:
    wanted = {"play": play, "score": True, "produce": produce or publish, "publish": publish}
    unwanted = "original" if edition else "edition"
    return [
        name
        for name, stage in STAGES.items()
        if stage.goal and wanted[stage.goal] and stage.only != unwanted
    ]


def stages_of(*duties: Duty) -> list[str]:
    return [name for name, stage in STAGES.items() if stage.duty in duties]
