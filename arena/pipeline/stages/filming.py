"""Renders a match's latest revision as video."""

from dataclasses import replace

from arena.presentation.language import in_language
from arena.presentation.replay import AnyReplay, replay_of
from arena.publishing.actions import touch_match
from arena.publishing.models import Match, Revision
from arena.publishing.queries import episode_cut, video_edition
from games.core.errors import WolfcastError
from games.models import Game
from games.work import Work
from media.actions import record
from media.cuts import Cut, short_of
from media.models import Recording, Video
from media.video.cutting import Moment, Reel, cut_reel, highlights_reel, whole_reel
from media.video.rendering import Material, render_video
from media.video.room import UPRIGHT, WIDE, Frame
from summaries.cuts.edits import best_highlight
from summaries.kinds import telling_of
from summaries.story import Highlight


def revision_to_film(game: Game) -> Revision:
    match = Match.objects.filter(game=game).first()
    if match is None or match.latest is None:
        raise WolfcastError(
            f"game {game.id} has no match yet: `wolfcast produce {game.id}` makes it"
        )
    return match.latest


def highlight_to_film(revision: Revision, at: int) -> Highlight:
    """The one whose marker stands at event `at`, or with 0 the best one."""
    story, cutter = revision.story, telling_of(revision.match.game.any_log).cutter()
    if not (best := best_highlight(cutter, story, revision.hidden)):
        raise WolfcastError(f"match {revision.match_id} has no highlights", "no_highlight")
    marked = {highlight.seq: highlight for highlight in reversed(story.highlights)}
    if at and at not in marked:
        events = ", ".join(map(str, sorted(marked)))
        raise WolfcastError(
            f"there is no highlight at event {at}: choose from {events}", "no_highlight"
        )
    return marked.get(at, best)


def material_of(revision: Revision, kind: Video.Kind, work: Work, at: int = 0) -> Material:
    """In the page's own words, and the match's language. A cut is voiced if it is not yet."""
    game, story = revision.match.game, revision.story
    with in_language(story.language):
        replay = replay_of(revision)
        words = replay.stage_words()
    if kind == Video.Kind.SHORT:
        highlight = highlight_to_film(revision, at)
        cut = short_of(game.any_log, story, revision.hidden, highlight.seq)
        reel, recording = _voiced(revision, cut, UPRIGHT, work)
        reel = replace(reel, headline=highlight.caption.text)
    elif kind == Video.Kind.EPISODE:
        reel, recording = _voiced(revision, episode_cut(revision), WIDE, work)
    else:
        reel, recording = _replayed(replay, kind), revision.recording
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


def _replayed(replay: AnyReplay, kind: Video.Kind) -> Reel:
    moments = [Moment(h["icon"], h["caption"], tuple(h["spans"])) for h in replay.highlights]
    if kind == Video.Kind.WHOLE:
        return whole_reel(replay.log, replay.timeline, moments, replay.story.language)
    if not moments:
        raise WolfcastError(f"match {replay.game.id} has no highlights", "no_highlight")
    return highlights_reel(replay.log, replay.timeline, moments)


def _voiced(
    revision: Revision, cut: Cut, frame: Frame, work: Work
) -> tuple[Reel, Recording | None]:
    content, recording = revision.content, revision.episode
    heard = [cue.text for cue in recording.timeline.cues] if recording else None
    if heard != [line.text for line in cut.script]:
        game, story, cover = revision.match.game, content.story, revision.cover
        recording = record(
            game, story, work, recast=content.voices, hidden=content.hidden, cover=cover, cut=cut
        )
    timeline = recording.timeline if recording else cut.reading_timeline()
    return cut_reel(cut.sections, timeline, frame), recording
