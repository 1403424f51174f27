from collections.abc import Callable
from contextlib import AbstractContextManager

from django.utils.translation import gettext_noop

from arena.pipeline.jobs.actions import hasten, open_jobs
from arena.pipeline.jobs.models import Job
from arena.pipeline.jobs.refitting import SUBJECT
from arena.pipeline.jobs.running import run_now
from arena.pipeline.registry import STAGES, Stage
from arena.publishing.actions import touch_match
from games.actions.rating import refit_standings
from games.actions.scoring import score_game
from games.models import Game
from games.queries.rated import standings_are_stale
from games.queries.scores import outdated_games
from games.work import Work
from summaries.actions.reading import store_mistakes


def refresh_standings(
    watch: Callable[[str], AbstractContextManager[Work]], *, patient: bool = True
) -> None:
    """Fit the standings for a command that shows them, though new games may never stop coming.

    A fit that a worker has begun may lack the latest games. Only the patient wait for another.
    """
    if not standings_are_stale():
        return
    fitting = open_jobs().filter(stage="rate")
    begun = fitting.filter(status=Job.Status.RUNNING).exists()
    for _ in range(2 if begun and patient else 1):
        run_now(["rate"], SUBJECT, watch, once=True)
    if job := fitting.first():
        hasten(job)
        with watch(STAGES["rate"].label) as work:
            work.note("Games are still being rated, so the latest may be missing here.")


@Stage("rate", gettext_noop("Fitting the ratings"), stoppable=False)
def rate(job: Job, work: Work) -> None:
    _score_outdated_games(work)
    refit_standings(work)


def _score_outdated_games(work: Work) -> None:
    """After an upgrade. The old standings stay up meanwhile, whole and of one version."""
    outdated = outdated_games()
    for done, game_id in enumerate(outdated):
        work.progress(done, len(outdated))
        if game := Game.objects.filter(pk=game_id).first():  # Unless deleted since.
            store_mistakes(game, work)  # First, for a scored game is not visited again.
            score_game(game, work)
            with work.saving():
                touch_match(game_id)
            work.advanced()
