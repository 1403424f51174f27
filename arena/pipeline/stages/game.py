"""A game's stages, in the order in which they run. The slow ones follow publishing."""

from django.utils.translation import gettext_noop

from arena.pipeline.jobs.models import Job
from arena.pipeline.jobs.refitting import standings_changed
from arena.pipeline.registry import Stage
from arena.pipeline.stages.filming import film
from arena.pipeline.stages.people import play_with_people
from arena.publishing.actions import (
    attach_episode,
    attach_recording,
    draft_match,
    take_new_words,
    touch_match,
)
from arena.publishing.editions import is_approved
from arena.publishing.models import Match
from arena.publishing.queries import (
    cover_of,
    current_revisions,
    episode_cut,
    hidden_anywhere,
    public_url,
)
from arena.publishing.workflow import publish_unreviewed, release_if_due
from arena.seats.queries import remote_players
from games.actions.playing import advance_game
from games.actions.scoring import score_game
from games.core.errors import Waiting
from games.models import Game
from games.work import Work
from media.actions import draw_covers, record
from media.models import Video
from summaries.actions import check_story, write_story
from summaries.actions.judging import judge_debate, panel_of
from summaries.actions.reading import read_game, store_mistakes
from summaries.actions.translating import translate_edition
from summaries.models.judging import DebateScore
from summaries.queries import publishable_story


@Stage("play", gettext_noop("Playing the game"), goal="play")
def play(job: Job, work: Work) -> None:
    game = job.require_game()
    if remote_players(game).exists():
        play_with_people(game, work)
    else:
        advance_game(game, work)


@Stage(
    "score", gettext_noop("Scoring"), duty="editing", optional=True, goal="score", only="original"
)
def score(job: Job, work: Work) -> None:
    game = job.require_game()
    # A debate's figures come straight from its log, and are in no table of standings.
    if not game.is_debate:
        score_game(game, work)
    store_mistakes(game, work)
    with work.saving():
        _findings_changed(game)
    if panel_of(game):
        # The report needs their scores of every debate, also of one that is never produced.
        judge(job, work)


@Stage(
    "read",
    gettext_noop("Reading for mistakes"),
    duty="editing",
    optional=True,
    goal="produce",
    only="original",
)
def read(job: Job, work: Work) -> None:
    game = job.require_game()
    if read_game(game, work):
        with work.saving():
            _findings_changed(game)


def _findings_changed(game: Game) -> None:
    touch_match(game.pk)
    if not game.is_debate:
        standings_changed()


@Stage("translate", gettext_noop("Translating"), duty="editing", goal="produce", only="edition")
def translate(job: Job, work: Work) -> None:
    edition = job.require_game()
    if is_approved(edition) and "publish" not in job.then:
        work.note("It is published or scheduled, so more is translated only with --publish.")
    elif translate_edition(edition, work, occasion=f"job {job.pk}"):
        with work.saving():
            take_new_words(edition)


@Stage("story", gettext_noop("Writing the story"), duty="editing", goal="produce")
def story(job: Job, work: Work) -> None:
    game = job.require_game()
    write_story(game, work, hidden_anywhere(game) if game.original_id else ())
    fresh = publishable_story(game)
    with work.saving():
        draft_match(game, fresh)


@Stage("check", gettext_noop("Checking the facts"), duty="editing", optional=True)
def check(job: Job, work: Work) -> None:
    game = job.require_game()
    assert game.match.latest
    check_story(game, game.match.latest.story, work)


@Stage("covers", gettext_noop("Drawing the covers"), duty="editing", optional=True, goal="produce")
def covers(job: Job, work: Work) -> None:
    game = job.require_game()
    for revision in current_revisions(game.match):
        before = cover_of(revision)
        draw_covers(game, revision.story, work)
        with work.saving():
            if Match.objects.filter(live=revision).exists() and cover_of(revision) != before:
                touch_match(game.pk)


@Stage("publish", gettext_noop("Publishing"), duty="publishing", goal="publish")
def publish(job: Job, work: Work) -> None:
    match = job.require_game().match
    with work.saving():
        reason = publish_unreviewed(match)
    if reason:
        work.note(f"The draft is left for a publisher at the desk. {reason}")
    else:
        work.note(f"Published: {public_url(match.get_absolute_url())}")


@Stage(
    "judge",
    gettext_noop("Judging the debate"),
    duty="editing",
    optional=True,
    goal="produce",
    only="original",
)
def judge(job: Job, work: Work) -> None:
    game = job.require_game()
    try:
        judge_debate(game, work)
    finally:
        # Also after a failure: the rest of the panel may have judged.
        if DebateScore.objects.filter(player__game=game).exists():
            with work.saving():
                touch_match(game.pk)


@Stage(
    "voice", gettext_noop("Voicing"), duty="editing", queue="media", optional=True, goal="produce"
)
def voice(job: Job, work: Work) -> None:
    game = job.require_game()
    match = Match.objects.get(game=game)
    revisions = current_revisions(match)
    # Episodes come first: they are what a page offers, and take a tenth of the time.
    wanted = [(each, True) for each in revisions if each == match.latest or not each.episode_id]
    wanted += [(each, False) for each in revisions if each == match.latest or not each.recording_id]
    for revision, is_episode in wanted:
        content = revision.content
        recording = record(
            game,
            content.story,
            work,
            recast=content.voices,
            hidden=content.hidden,
            cover=revision.cover,
            cut=episode_cut(revision) if is_episode else None,
        )
        if recording is None:
            return
        with work.saving():
            (attach_episode if is_episode else attach_recording)(revision, recording)


@Stage("video", gettext_noop("Rendering the video"), duty="editing", queue="video")
def video(job: Job, work: Work) -> None:
    film(job.require_game(), Video.Kind.WHOLE, work)


@Stage("highlights", gettext_noop("Rendering the highlights"), duty="editing", queue="video")
def highlights(job: Job, work: Work) -> None:
    film(job.require_game(), Video.Kind.HIGHLIGHTS, work)


@Stage("episode", gettext_noop("Rendering the episode"), duty="editing", queue="video")
def episode(job: Job, work: Work) -> None:
    film(job.require_game(), Video.Kind.EPISODE, work)


@Stage(
    "short",
    gettext_noop("Rendering a short"),
    duty="editing",
    queue="video",
    subject=(Match, "latest__title"),
)
def short(job: Job, work: Work) -> None:
    game_id, at = job.subject.split(":")
    film(Match.objects.get(pk=game_id).game, Video.Kind.SHORT, work, int(at))


@Stage("release", gettext_noop("Publishing on schedule"), duty="publishing", stoppable=False)
def release(job: Job, work: Work) -> None:
    with work.saving():
        later = release_if_due(job.require_game().match)
    if later:
        raise Waiting(later)
