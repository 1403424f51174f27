"""Renders a match's latest revision as video."""

from dataclasses import replace

from arena.presentation.language import in_language
from arena.presentation.replay import replay_of
from arena.publishing.actions import touch_match
from arena.publishing.models import Match, Revision
from arena.publishing.queries import episode_cut, video_edition
from games.core.errors import WolfcastError
from games.models import Game
from games.work import Work
from media.actions import record
from media.cuts import Cut, short_of
from media.models import Recording, Video
from media.video.cutting import Moment, cut_reel, highlights_reel, whole_reel
from media.video.rendering import Material, render_video
from media.video.room import UPRIGHT, WIDE
from summaries.story import Highlight, Story


def revision_to_film(game: Game) -> Revision:
    match = Match.objects.filter(game=game).first()
    if match is None or match.latest is None:
        raise WolfcastError(
            f"game {game.id} has no match yet: `wolfcast produce {game.id}` makes it"
        )
    return match.latest


def highlight_to_film(story: Story, at: int) -> Highlight:
    """The one whose marker stands at event `at`, or with 0 the best one."""
    if not story.highlights:
        raise WolfcastError("the match has no highlights")
    for highlight in story.highlights:
        if at in (0, highlight.seq):
            return highlight
    events = ", ".join(str(seq) for seq in sorted({each.seq for each in story.highlights}))
    raise WolfcastError(f"the match has no highlight at event {at}, but at {events}")


def material_of(revision: Revision, kind: Video.Kind, work: Work, at: int = 0) -> Material:
    """In the page's own words, and the match's language. A cut is voiced if it is not yet."""
    game, story, recording = revision.match.game, revision.story, revision.recording
    log = game.any_log
    with in_language(story.language):
        replay = replay_of(revision)
        words = replay.stage_words()
    if kind == Video.Kind.SHORT:
        highlight = highlight_to_film(story, at)
        cut = short_of(log, story, revision.hidden, highlight.seq)
    elif kind == Video.Kind.EPISODE:
        cut = episode_cut(revision)
    if kind in Video.CUTS:
        recording = _voiced(revision, cut, work)
        timeline = recording.timeline if recording else cut.reading_timeline()
        reel = cut_reel(cut.sections, timeline, UPRIGHT if kind == Video.Kind.SHORT else WIDE)
        if kind == Video.Kind.SHORT:
            reel = replace(reel, headline=highlight.caption.text)
    else:
        moments = [Moment(h["icon"], h["caption"], tuple(h["spans"])) for h in replay.highlights]
        if kind == Video.Kind.WHOLE:
            reel = whole_reel(log, replay.timeline, moments, {}, story.language)
        else:
            highlight_to_film(story, 0)
            reel = highlights_reel(log, replay.timeline, moments, {})
    edition = video_edition(revision, kind)
    return Material(game, story, reel, recording, revision.cover, words, kind, edition, at)


def film(game: Game, kind: Video.Kind, work: Work, at: int = 0) -> None:
    revision = revision_to_film(game)
    material = material_of(revision, kind, work, at)
    if material.recording is None:
        work.note("The match has no audio, so the video is silent and runs on reading time.")
    render_video(material, work)
    with work.saving():
        if Match.objects.filter(live=revision).exists():
            touch_match(game.id)


def _voiced(revision: Revision, cut: Cut, work: Work) -> Recording | None:
    content, episode = revision.content, revision.episode
    if episode and [cue.text for cue in episode.timeline.cues] == [u.text for u in cut.script]:
        return episode
    choices = {"recast": content.voices, "hidden": content.hidden, "cover": revision.cover}
    return record(revision.match.game, content.story, work, cut=cut, **choices)
