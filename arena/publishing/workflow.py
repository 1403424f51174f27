"""A draft's way to the public: review, publishing at a set time, and publishing unreviewed."""

from datetime import datetime

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from arena.pipeline.jobs.dispatch import submit
from arena.publishing.actions import (
    Action,
    Seen,
    is_edited,
    lock,
    publish_match,
    release,
    seen_draft,
)
from arena.publishing.checklist import require_publishable
from arena.publishing.hiding import going_out
from arena.publishing.models import Match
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
def schedule_match(match: Match, by: User, seen: Seen, when: datetime) -> None:
    """This very revision goes live then. Later edits stay in a draft, unless they hide more."""
    if when <= timezone.now():
        raise WolfcastError(_("That time has passed. Choose a later one, or publish now."))
    if when.year > timezone.now().year + 10:
        raise WolfcastError(_("That is more than ten years away."))
    lock(match)
    revision = seen_draft(match, seen)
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
    revision = going_out(match)
    if revision is None or (match.scheduled_for and match.scheduled_for > timezone.now()):
        return match.scheduled_for
    if revision.pk is None:
        revision.save()
        if match.latest_id == match.scheduled_id:
            match.latest = revision
        submit(["voice"], match.game)
    if revision != match.scheduled:
        match.history.create(action=Action.HID_SINCE, revision=revision)
    release(match, revision, None)
    return None


def why_not_unreviewed(match: Match, *, even_withdrawn: bool = False) -> str:
    """Why publishing its draft takes a person's own decision. Empty if it does not."""
    draft = match.latest
    if match.is_withdrawn and not even_withdrawn:
        return _("It was withdrawn.")
    if draft is None or draft == match.live:
        return ""
    if match.scheduled_id:
        return _("It is scheduled for later.")
    if match.in_review:
        return _("It is in review.")
    if is_edited(match, draft):
        return _("An editor has changed its draft.")
    sent_back = match.history.filter(action=Action.SENT_BACK).exists()
    return _("It was sent back for changes.") if sent_back and not match.live_id else ""


@transaction.atomic
def publish_unreviewed(match: Match, *, even_withdrawn: bool = False) -> str:
    """Publish a generated draft, and leave one that people have a hand in. Returns why, if so."""
    lock(match)
    if not (reason := why_not_unreviewed(match, even_withdrawn=even_withdrawn)):
        publish_match(match)
    return reason
