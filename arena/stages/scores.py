"""The stage that scores a finished game."""

from arena.jobs.models import Job
from arena.publishing.actions import touch_match
from arena.stages.ratings import standings_changed
from games.actions.scoring import score_game
from games.work import Work


def score(job: Job, work: Work) -> None:
    game = job.require_game()
    score_game(game, work)
    with work.saving():
        touch_match(game.pk)
        standings_changed()
