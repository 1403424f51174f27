from django.db import transaction
from django.utils import timezone

from arena.publishing.models import Match, Revision
from games.models import Game
from media.models import Recording
from summaries.story import Story


@transaction.atomic
def draft_match(game: Game, story: Story) -> Match:
    """Make a story the match's latest revision. What is live stays as it is."""
    match, _ = Match.objects.select_for_update().get_or_create(game=game)
    previous = match.latest
    if previous is None or previous.story != story:
        match.latest = Revision.objects.create(
            match=match,
            title=story.title.text,
            story_data=story.model_dump(mode="json"),
            # Highlights point at events, so the old audio serves until the new one is ready.
            recording_id=previous.recording_id if previous else None,
        )
        match.save(update_fields=["latest"])
    return match


def publish_match(match: Match) -> None:
    """Put the latest revision live. Publishing again keeps the first date."""
    match.live = match.latest
    match.status = Match.Status.PUBLISHED
    match.published_at = match.published_at or timezone.now()
    match.save(update_fields=["live", "status", "published_at"])


def withdraw_match(match: Match) -> None:
    if match.status == Match.Status.PUBLISHED:
        match.status = Match.Status.WITHDRAWN
        match.save(update_fields=["status"])


def attach_recording(revision: Revision, recording: Recording) -> None:
    revision.recording = recording
    revision.save(update_fields=["recording"])
