"""What changes a match for its visitors. `by` is who did it, and None is the pipeline."""

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from arena.partners.changes import record_change
from arena.pipeline.jobs.refitting import standings_changed
from arena.publishing.checklist import require_publishable
from arena.publishing.indexing import card_of, index_match
from arena.publishing.models import HistoryEntry, Match, Revision
from arena.publishing.queries import published_matches
from games.core.errors import WolfcastError
from games.models import Game
from media.models import Recording
from summaries.story import Story

Action = HistoryEntry.Action


@transaction.atomic
def draft_match(game: Game, story: Story) -> Match:
    """Make a story the match's latest revision. What is live stays as it is.

    Generated text never takes the place of an editor's.
    """
    match = Match.objects.select_for_update().get_or_create(game=game)[0]
    previous = match.latest
    if previous is None or (previous.story != story and not _is_edited(match, previous)):
        match.latest = Revision.objects.create(
            match=match,
            title=story.title.text,
            story_data=story.model_dump(mode="json"),
            # Highlights point at events, so the old audio serves until the new one is ready.
            recording_id=previous.recording_id if previous else None,
        )
        match.save(update_fields=["latest"])
        match.history.create(action=Action.GENERATED, revision=match.latest)
    return match


@transaction.atomic
def publish_match(match: Match, by: User | None = None, revision: Revision | None = None) -> None:
    """Put a revision live, by default the latest. Publishing again keeps the first date."""
    first_date = match.published_at
    lock(match)
    revision = match.revisions.filter(pk=revision.pk if revision else match.latest_id or 0).first()
    if revision is None:
        raise WolfcastError(
            _("Match %s has no story yet, so it cannot be published.") % match.pk, "checklist"
        )
    require_publishable(revision)
    was_public, before = match.is_published, match.live
    match.in_review &= revision.pk != match.latest_id
    match.scheduled = match.scheduled_for = None
    if was_public and before == revision:
        match.save()
        return
    withheld_again = before and before.evidence_released and not revision.evidence_released
    if withheld_again or set(revision.hidden) - set(before.hidden if before else ()):
        match.preview_key += 1  # Links to earlier drafts would still show those words.
    match.live, match.status, match.changed_at = revision, Match.Status.PUBLISHED, timezone.now()
    match.published_at = match.published_at or first_date or match.changed_at
    match.card = card_of(revision)
    match.save()
    index_match(match, revision)
    accept_match(match, by)
    match.history.create(action=Action.PUBLISHED, user=by, revision=revision)
    record_change(match.pk, "updated" if was_public else "published", match.game.kind)


@transaction.atomic
def accept_match(match: Match, by: User | None = None) -> None:
    """Let a game that a partner sent count on the leaderboard."""
    if Game.objects.filter(pk=match.pk, held=True).update(held=False):
        match.history.create(action=Action.ACCEPTED, user=by)
        standings_changed()


@transaction.atomic
def withdraw_match(match: Match, by: User | None = None) -> None:
    """Take it off the site. Its schedule and its preview links end too."""
    lock(match)
    was_public = match.is_published
    if match.scheduled_id:
        match.history.create(action=Action.UNSCHEDULED, user=by)
    match.scheduled = match.scheduled_for = None
    match.preview_key += 1
    if was_public:
        match.status = Match.Status.WITHDRAWN
    match.save()
    if was_public:
        match.terms.all().delete()
        match.history.create(action=Action.WITHDRAWN, user=by)
        record_change(match.pk, "withdrawn", match.game.kind)


@transaction.atomic
def feature_match(match: Match, by: User | None, *, featured: bool) -> None:
    lock(match)
    if match.featured != featured:
        match.featured = featured
        match.save(update_fields=["featured"])
        match.history.create(action=Action.FEATURED if featured else Action.UNFEATURED, user=by)
        touch_match(match.pk)


@transaction.atomic
def attach_recording(revision: Revision, recording: Recording) -> None:
    match = Match.objects.select_for_update().get(pk=revision.match_id)
    revision.recording = recording
    stale = match.revisions.filter(pk=revision.pk).exclude(recording=recording)
    if stale.update(recording=recording) and match.live_id == revision.pk:
        match.card["duration"] = recording.duration
        match.save(update_fields=["card"])
        touch_match(match.pk)


@transaction.atomic
def attach_episode(revision: Revision, recording: Recording) -> None:
    match = Match.objects.select_for_update().get(pk=revision.match_id)
    revision.episode = recording
    stale = match.revisions.filter(pk=revision.pk).exclude(episode=recording)
    if stale.update(episode=recording) and match.live_id == revision.pk:
        touch_match(match.pk)


@transaction.atomic
def touch_match(game_id: str) -> None:
    """Say that something on a match's page has changed, such as its scores."""
    Match.objects.filter(pk=game_id).update(changed_at=timezone.now())
    if kind := published_matches().filter(pk=game_id).values_list("game__kind", flat=True).first():
        record_change(game_id, "updated", kind)


def lock(match: Match) -> None:
    """Read the match again, and keep others from changing it until the transaction ends."""
    match.refresh_from_db(from_queryset=Match.objects.select_for_update())


def _is_edited(match: Match, revision: Revision) -> bool:
    by_editor = any(line.author == "editor" for line in revision.story.lines())
    return by_editor or revision.author_id is not None or match.in_review
