from django.db import transaction
from django.utils import timezone

from arena.publishing.indexing import card_of, index_match
from arena.publishing.models import Match, Revision
from games.errors import WolfcastError
from games.models import Game
from media.models import Recording
from summaries.queries import unpublishable_lines
from summaries.story import Story


@transaction.atomic
def draft_match(game: Game, story: Story) -> Match:
    """Make a story the match's latest revision. What is live stays as it is.

    Generated text never takes the place of an editor's.
    """
    match, _ = Match.objects.select_for_update().get_or_create(game=game)
    previous = match.latest
    if previous is None or (previous.story != story and not _is_edited(previous)):
        match.latest = Revision.objects.create(
            match=match,
            title=story.title.text,
            story_data=story.model_dump(mode="json"),
            # Highlights point at events, so the old audio serves until the new one is ready.
            recording_id=previous.recording_id if previous else None,
        )
        match.save(update_fields=["latest"])
    return match


@transaction.atomic
def publish_match(match: Match) -> None:
    """Put the latest revision live. Publishing again keeps the first date."""
    stored = Match.objects.select_for_update().get(pk=match.pk)
    revision = stored.latest
    if revision is None:
        raise WolfcastError(f"match {match.pk} has no story yet, so it cannot be published")
    if unverified := unpublishable_lines(stored.game, revision.story):
        raise WolfcastError(
            f"match {match.pk} cannot be published: the log does not bear out "
            f"{len(unverified)} of its lines, first {unverified[0].text!r}"
        )
    match.live = revision
    match.status = Match.Status.PUBLISHED
    match.published_at = stored.published_at or match.published_at or timezone.now()
    match.card = card_of(revision)
    match.save(update_fields=["live", "status", "published_at", "card"])
    index_match(match, revision)
    touch_match(match.pk)


@transaction.atomic
def withdraw_match(match: Match) -> None:
    if match.status == Match.Status.PUBLISHED:
        match.status = Match.Status.WITHDRAWN
        match.save(update_fields=["status"])
        match.terms.all().delete()


@transaction.atomic
def attach_recording(revision: Revision, recording: Recording) -> None:
    match = Match.objects.select_for_update().get(pk=revision.match_id)
    revision.recording = recording
    revision.save(update_fields=["recording"])
    if match.live_id == revision.pk:
        match.card["duration"] = recording.duration
        match.save(update_fields=["card"])
        touch_match(match.pk)


def touch_match(game_id: str) -> None:
    """Say that something on a match's page has changed, such as its scores."""
    Match.objects.filter(pk=game_id).update(changed_at=timezone.now())


def _is_edited(revision: Revision) -> bool:
    lines = revision.story.lines()
    return revision.author_id is not None or any(line.author == "editor" for line in lines)
