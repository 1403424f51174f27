"""A draft's way to the public: review, and publishing at a set time."""

from datetime import datetime

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from arena.pipeline.jobs.dispatch import submit
from arena.publishing.actions import Action, lock, publish_match
from arena.publishing.checklist import require_publishable
from arena.publishing.models import Match, Revision
from games.core.errors import WolfcastError


@transaction.atomic
def submit_for_review(match: Match, by: User) -> None:
    lock(match)
    if not match.has_draft:
        raise WolfcastError(_("Match %s has no changes to review.") % match.pk)
    if not match.in_review:
        match.in_review = True
        match.save(update_fields=["in_review"])
        match.history.create(action=Action.SUBMITTED, user=by, revision=match.latest)


@transaction.atomic
def send_back(match: Match, by: User, note: str) -> None:
    lock(match)
    if not match.in_review:
        raise WolfcastError(_("Match %s is not in review.") % match.pk)
    match.in_review = False
    match.save(update_fields=["in_review"])
    match.history.create(action=Action.SENT_BACK, user=by, note=note)


@transaction.atomic
def schedule_match(match: Match, by: User, revision: Revision, when: datetime) -> None:
    """This very revision goes live then. Later edits stay in a draft."""
    if when <= timezone.now():
        raise WolfcastError(_("That time has passed. Choose a later one, or publish now."))
    if when.year > timezone.now().year + 10:
        raise WolfcastError(_("That is more than ten years away."))
    lock(match)
    require_publishable(revision)
    match.scheduled, match.scheduled_for, match.in_review = revision, when, False
    match.save(update_fields=["scheduled", "scheduled_for", "in_review"])
    note = f"{timezone.localtime(when):%Y-%m-%d %H:%M %Z}"
    match.history.create(action=Action.SCHEDULED, user=by, revision=revision, note=note)
    submit(["release"], match.game)


@transaction.atomic
def unschedule_match(match: Match, by: User) -> None:
    lock(match)
    if match.scheduled_id:
        match.scheduled = match.scheduled_for = None
        match.save(update_fields=["scheduled", "scheduled_for"])
        match.history.create(action=Action.UNSCHEDULED, user=by)
        submit(["release"], match.game)  # It finds nothing to wait for, and ends.


@transaction.atomic
def release_if_due(match: Match) -> datetime | None:
    """Publish what is scheduled, or return the time that it still waits for."""
    lock(match)
    if match.scheduled_for and match.scheduled_for <= timezone.now():
        publish_match(match, revision=match.scheduled)
    return match.scheduled_for
