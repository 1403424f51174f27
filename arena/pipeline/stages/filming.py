"""Renders a match's latest revision as video."""

from arena.presentation.language import in_language
from arena.presentation.replay import replay_of
from arena.publishing.actions import touch_match
from arena.publishing.models import Match, Revision
from games.core.errors import WolfcastError
from games.models import Game
from games.work import Work
from media.models import Video
from media.video.cutting import Excerpt
from media.video.rendering import Material, render_video


def revision_to_film(game: Game) -> Revision:
    match = Match.objects.filter(game=game).first()
    if match is None or match.latest is None:
        raise WolfcastError(
            f"game {game.id} has no match yet: `wolfcast produce {game.id}` makes it"
        )
    return match.latest


def material_of(revision: Revision) -> Material:
    """The page's own words and excerpts, in the match's language."""
    with in_language(revision.story.language):
        replay = replay_of(revision)
        excerpts = [
            Excerpt(moment["icon"], moment["caption"], tuple(moment["spans"]))
            for moment in replay.highlights
        ]
        words = replay.stage_words()
    return Material(
        game=revision.match.game,
        story=revision.story,
        timeline=replay.timeline,
        recording=revision.recording,
        cover=revision.cover,
        excerpts=excerpts,
        words=words,
    )


def film(game: Game, kind: Video.Kind, work: Work) -> None:
    revision = revision_to_film(game)
    if revision.recording is None:
        work.note("The match has no audio, so the video is silent and runs on reading time.")
    render_video(material_of(revision), kind, work)
    with work.saving():
        if Match.objects.filter(live=revision).exists():
            touch_match(game.id)
