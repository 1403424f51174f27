"""The stages that take one game from its first night to a page with sound."""

from arena.jobs.models import Job
from arena.publishing.actions import attach_recording, draft_match, publish_match
from arena.publishing.models import Match, Revision
from arena.publishing.queries import public_url
from games.actions.playing import advance_game
from games.work import Work
from media.actions import draw_covers, record
from summaries.actions import write_story
from summaries.queries import publishable_story


def play(job: Job, work: Work) -> None:
    advance_game(job.require_game(), work)


def story(job: Job, work: Work) -> None:
    game = job.require_game()
    write_story(game, work)
    with work.saving():
        draft_match(game, publishable_story(game))


def covers(job: Job, work: Work) -> None:
    draw_covers(job.require_game(), _latest(job).story, work)


def publish(job: Job, work: Work) -> None:
    with work.saving():
        match = Match.objects.select_for_update().get(game=job.require_game())
        publish_match(match)
    work.note(f"Published: {public_url(match.get_absolute_url())}")


def voice(job: Job, work: Work) -> None:
    revision = _latest(job)
    if recording := record(job.require_game(), revision.story, work):
        with work.saving():
            attach_recording(revision, recording)


def _latest(job: Job) -> Revision:
    revision = job.require_game().match.latest
    assert revision is not None
    return revision
