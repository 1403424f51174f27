"""Keeping more back needs nobody's approval, so it reaches revisions that were approved before."""

from collections.abc import Set

from arena.publishing.models import Match, Revision
from arena.publishing.queries import all_editions
from media.models import Recording


def hiding(revision: Revision, hidden: Set[int], withhold: bool) -> Revision:
    """The revision itself if it keeps all this back, and otherwise an unsaved copy that does.

    The copy has no audio, which would still speak those words.
    """
    if hidden <= set(revision.hidden) and not (withhold and revision.evidence_released):
        return revision
    fields = {
        field.attname: getattr(revision, field.attname)
        for field in Revision._meta.fields
        if not field.primary_key and field.related_model is not Recording
    }
    fields["hidden"] = sorted({*revision.hidden, *hidden})
    fields["evidence_released"] &= not withhold
    return Revision(**fields)


def going_out(match: Match) -> Revision | None:
    """What the schedule would publish now: its revision, less what the drafts have hidden since."""
    scheduled, draft = match.scheduled, match.latest
    if scheduled is None or draft is None:
        return None
    hidden = {*draft.hidden, *hidden_in_other_drafts(match)}
    revision = hiding(scheduled, hidden, withhold=not draft.evidence_released)
    if revision.pk is None and revision.content.says_the_same(draft.content):
        return draft
    if revision.pk is None and revision.content.sounds_like(draft.content):
        revision.recording_id = draft.recording_id
    return revision


def hidden_in_other_drafts(match: Match) -> set[int]:
    """Lines that editors of its other editions have hidden, and that are not yet hidden for it."""
    hidden: set[int] = set()
    for other in all_editions(match.game).exclude(pk=match.pk):
        hidden |= _hidden_in(other.latest) - _hidden_in(other.live)
    return hidden - _hidden_in(match.live)


def _hidden_in(revision: Revision | None) -> set[int]:
    return set(revision.hidden if revision else ())
