"""The stage that evolves a playbook: practice, reflection and a trial, for each generation."""

from contextlib import AbstractContextManager

from django.utils.translation import gettext_noop

from arena.pipeline.jobs.models import Job
from arena.pipeline.jobs.refitting import standings_changed
from arena.pipeline.registry import Stage
from arena.pipeline.stages.tournaments import play_tournament
from games.actions.generations import decide, next_generation, write_candidate
from games.models.evolution import Evolution, Generation
from games.queries.evolution import games_left
from games.work import Work


@Stage(
    "evolve",
    gettext_noop("Evolving a playbook"),
    subject=(Evolution, "contestant__name"),
    plays="fixtures__tournament__evolution",
)
def evolve(job: Job, work: Work) -> None:
    evolution = Evolution.objects.filter(pk=int(job.subject)).first()
    if evolution is None:
        return
    whole = _Whole(work, games_left(evolution))
    while generation := next_generation(evolution, work):
        _take_step(generation, whole)


def _take_step(generation: Generation, work: "_Whole") -> None:
    title, settings = f"Generation {generation.number}", generation.settings
    if generation.trial:
        work.note(f"{title}: trying {generation.candidate} on {settings.games} fresh deals.")
        play_tournament(generation.trial, work)
        decide(generation, work)
        work.games_before += 2 * settings.games
        standings_changed()
    elif generation.practice:
        work.note(f"{title}: {settings.practice_games} games to reflect on.")
        play_tournament(generation.practice, work)
        write_candidate(generation, work)
        work.games_before += settings.practice_games


class _Whole(Work):
    """Reports each tournament's progress as a part of all the games."""

    def __init__(self, work: Work, games: int) -> None:
        self._work, self._games = work, games
        self.games_before = 0

    def progress(self, done: float, total: float | None) -> None:
        done += self.games_before
        self._work.progress(done, max(done, self._games))

    def advanced(self) -> None:
        self._work.advanced()

    def stopped_by(self) -> str:
        return self._work.stopped_by()

    def note(self, message: str) -> None:
        self._work.note(message)

    def saving(self) -> AbstractContextManager[None]:
        return self._work.saving()
