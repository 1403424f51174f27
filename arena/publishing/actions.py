"""What changes a match for its visitors. `by` is who did it, and None is the pipeline."""

from typing import NamedTuple

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from arena.partners.changes import record_change
from arena.pipeline.jobs.dispatch import submit
from arena.pipeline.jobs.refitting import standings_changed
from arena.publishing.checklist import require_publishable
from arena.publishing.hiding import hiding
from arena.publishing.indexing import card_of, index_match
from arena.publishing.models import HistoryEntry, Match, Revision
from arena.publishing.queries import (
    all_editions,
    current_revisions,
    hidden_anywhere,
    original_of,
    published_matches,
    translated_passages,
)
from arena.publishing.records import is_on_site
from games.core.errors import WolfcastError
from games.models import Game
from media.models import Recording
from summaries.story import Story

Action = HistoryEntry.Action


class Seen(NamedTuple):
    """A match as it stood before whoever publishes it."""

    revision_id: int | None
    withdrawn: bool
    # Translations are in no revision. They are only ever added, so their number names them.
    translated: int

    @classmethod
    def of(cls, match: Match) -> "Seen":
        return cls(match.latest_id, match.is_withdrawn, translated_passages(match))


@transaction.atomic
def draft_match(game: Game, story: Story, *, release_evidence: bool = False) -> Match:
    """Make a story the match's latest revision. What is live stays as it is.

    Generated text never takes the place of an editor's.
    """
    match = Match.objects.select_for_update().get_or_create(game=game)[0]
    previous = match.latest
    if previous is None or (previous.story != story and not is_edited(match, previous)):
        hidden, released = _inherited(match)
        match.latest = Revision.objects.create(
            match=match,
            hidden=hidden,
            evidence_released=released or release_evidence,
            title=story.title.text,
            story_data=story.model_dump(mode="json"),
            # Highlights point at events, so the old audio serves until the new one is ready.
            recording_id=previous.recording_id if previous else None,
        )
        match.save(update_fields=["latest"])
        match.history.create(action=Action.GENERATED, revision=match.latest)
    return match


@transaction.atomic
def publish_match(match: Match, by: User | None = None, seen: Seen | None = None) -> None:
    """Put the draft live, if it is the one that was seen: by default, as the caller read it."""
    seen = seen or Seen.of(match)
    first_date = match.published_at
    lock(match)
    match.published_at = match.published_at or first_date
    release(match, seen_draft(match, seen), by)


def seen_draft(match: Match, seen: Seen) -> Revision:
    """The draft of a locked match. Refuses if it has changed unseen."""
    if match.latest is None:
        raise WolfcastError(
            _("Match %s has no story yet, so it cannot be published.") % match.pk, "checklist"
        )
    if match.latest_id != seen.revision_id:
        raise WolfcastError(_("It has a newer draft than the one that you saw. Look at it again."))
    if match.is_withdrawn and not seen.withdrawn:
        raise WolfcastError(_("It was withdrawn after you opened it. Look at it again."))
    if translated_passages(match) != seen.translated:
        raise WolfcastError(_("More of it was translated after you opened it. Look at it again."))
    return match.latest


def release(match: Match, revision: Revision, by: User | None) -> None:
    """Put an approved revision of a locked match live. Publishing again keeps the first date."""
    require_publishable(revision)
    was_public, before = match.is_published, match.live
    match.in_review &= revision.pk != match.latest_id
    match.scheduled = match.scheduled_for = None
    if was_public and before == revision:
        match.save()
        return
    newly_hidden = set(revision.hidden) - set(before.hidden if before else ())
    _put_live(match, revision, by)
    for other in all_editions(match.game).exclude(pk=match.pk):
        if match.game.original_id:
            _follow(other, newly_hidden, by)
        else:
            _follow(other, set(revision.hidden), by, withhold=not revision.evidence_released)


def _put_live(match: Match, revision: Revision, by: User | None) -> None:
    was_public, before = match.is_published, match.live
    withheld_again = before and before.evidence_released and not revision.evidence_released
    if withheld_again or set(revision.hidden) - set(before.hidden if before else ()):
        match.preview_key += 1  # Links to earlier drafts would still show those words.
    match.live, match.status, match.changed_at = revision, Match.Status.PUBLISHED, timezone.now()
    match.published_at = match.published_at or match.changed_at
    match.card = card_of(revision)
    match.save()
    match.history.create(action=Action.PUBLISHED, user=by, revision=revision)
    if match.game.original_id:
        relist_match(match.game.original_id)
        return
    index_match(match, revision)
    accept_match(match, by)
    record_change(match.pk, "updated" if was_public else "published", match.game.kind)


def _follow(match: Match, hidden: set[int], by: User | None, *, withhold: bool = False) -> None:
    """Keep back what another edition now does: on the site, in the schedule and in the draft."""
    lock(match)
    copies = {
        revision.pk: copy
        for revision in current_revisions(match)
        if (copy := hiding(revision, hidden, withhold)) is not revision
    }
    if not copies:
        return
    for copy in copies.values():
        copy.save()
    match.latest = copies.get(match.latest_id or 0, match.latest)
    match.scheduled = copies.get(match.scheduled_id or 0, match.scheduled)
    match.preview_key += 1
    match.save()
    for copy in copies.values():
        match.history.create(action=Action.FOLLOWED, user=by, revision=copy)
    submit(["voice"], match.game)
    if match.is_published and (live := copies.get(match.live_id or 0)):
        try:
            require_publishable(live)
        except WolfcastError as error:
            # Its story repeats the words. Withdrawing the original would take every edition down.
            if not match.game.original_id:
                raise
            withdraw_match(match, by, note=str(error))
        else:
            _put_live(match, live, by)


@transaction.atomic
def accept_match(match: Match, by: User | None = None) -> None:
    """Let a game that a partner sent count on the leaderboard."""
    if Game.objects.filter(pk=match.pk, held=True).update(held=False):
        match.history.create(action=Action.ACCEPTED, user=by)
        standings_changed()


@transaction.atomic
def withdraw_match(match: Match, by: User | None = None, note: str = "") -> None:
    """Take it and its editions off the site. Schedules and preview links end too."""
    lock(match)
    was_public, shown = match.is_published, is_on_site(match)
    if match.scheduled_id:
        match.history.create(action=Action.UNSCHEDULED, user=by)
    match.scheduled = match.scheduled_for = None
    match.preview_key += 1
    if shown:
        match.status = Match.Status.WITHDRAWN
        match.history.create(action=Action.WITHDRAWN, user=by, note=note)
    match.save()
    for edition in Match.objects.filter(game__original=match.pk):
        withdraw_match(edition, by)
    if was_public:
        match.terms.all().delete()
        if match.game.original_id:
            relist_match(match.game.original_id)
        else:
            record_change(match.pk, "withdrawn", match.game.kind)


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
        match.card["episode"] = recording.duration
        match.save(update_fields=["card"])
        touch_match(match.pk)


@transaction.atomic
def touch_match(game_id: str) -> None:
    """Say that something on a match's page has changed, such as its scores."""
    Match.objects.filter(pk=game_id).update(changed_at=timezone.now())
    # Its editions show its scores, and link to one another.
    editions = Game.with_editions.filter(original=game_id)
    Match.objects.filter(game__in=editions).update(changed_at=timezone.now())
    public = published_matches().filter(pk=game_id).values_list("game__kind", "game__original")
    for kind, original_id in public:
        # Partners never hear of an edition as of a match of its own.
        record_change(original_id or game_id, "updated", kind)


@transaction.atomic
def relist_match(game_id: str) -> None:
    """Work out again what lists know of a published match, whose words or editions have changed."""
    if match := published_matches().filter(pk=game_id).first():
        lock(match)
        assert match.live
        match.card = card_of(match.live)
        match.save(update_fields=["card"])
        if match.game.original_id:
            relist_match(match.game.original_id)
        elif match.is_published:
            index_match(match, match.live)
            touch_match(game_id)


@transaction.atomic
def take_new_words(edition: Game) -> None:
    """More of it is translated, so the audio that it has no longer says what its page does."""
    if match := Match.objects.filter(game=edition).first():
        lock(match)
        match.revisions.update(recording=None, episode=None)
        relist_match(match.pk)


def lock(match: Match) -> None:
    """Read the match again, and keep others from changing it until the transaction ends."""
    if original_id := match.game.original_id:
        # Always the original first, so that two publishers cannot wait for each other.
        Match.objects.select_for_update().get(pk=original_id)
    match.refresh_from_db(from_queryset=Match.objects.select_for_update())


def _inherited(match: Match) -> tuple[list[int], bool]:
    """What a generated draft hides, and whether it shows a debate's evidence."""
    source = match.latest or original_of(match).live
    hidden = hidden_anywhere(match.game) if match.latest is None else match.latest.hidden
    return hidden, bool(source and source.evidence_released)


def is_edited(match: Match, revision: Revision) -> bool:
    by_editor = any(line.author == "editor" for line in revision.story.lines())
    return by_editor or revision.author_id is not None or match.in_review
