"""The stages that judge: a game's debate, and the checkers themselves."""

from arena.jobs.models import Job
from arena.publishing.actions import touch_match
from games.work import Work
from summaries.actions.judging import judge_debate


def judge(job: Job, work: Work) -> None:
    game = job.require_game()
    try:
        judge_debate(game, work)
    finally:
        # Also after a failure: the rest of the panel may have judged.
        touch_match(game.pk)
