"""The stages that judge: a game's debate, and the checkers themselves."""

from arena.jobs.models import Job
from arena.publishing.actions import touch_match
from games.work import Work
from summaries.actions.auditing import run_audit
from summaries.actions.judging import judge_debate
from summaries.audit.runs import get_audit
from summaries.models.judging import DebateScore


def judge(job: Job, work: Work) -> None:
    game = job.require_game()
    try:
        judge_debate(game, work)
    finally:
        # Also after a failure: the rest of the panel may have judged.
        if DebateScore.objects.filter(player__game=game).exists():
            with work.saving():
                touch_match(game.pk)


def audit(job: Job, work: Work) -> None:
    run_audit(get_audit(job.subject), work)
