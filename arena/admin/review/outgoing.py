"""A draft as a publisher is shown it, and what their form says that they saw."""

from typing import Any

from django.http import HttpRequest

from arena.presentation.language import visitor_language
from arena.publishing.actions import Seen
from arena.publishing.checklist import checklist
from arena.publishing.differences import differences
from arena.publishing.models import Match
from arena.publishing.previews import preview_path
from arena.publishing.workflow import why_not_unreviewed


def outgoing(match: Match) -> dict[str, Any]:
    """Changes are told from what was last live, or else from the draft as it was generated."""
    draft, before = match.latest, match.live or match.revisions.earliest("pk")
    assert draft
    faults = [item for item in checklist(draft) if not item.passed]
    log, language = match.game.any_log, visitor_language()
    return {
        "match": match,
        "revision": draft,
        "seen": Seen.of(match),
        "preview_path": preview_path(draft),
        "checklist": faults,
        "blocked": any(item.blocking for item in faults),
        "caution": why_not_unreviewed(match),
        "differences": draft != before
        and differences(log, before.content, draft.content, language),
    }


def seen_in(request: HttpRequest, match: Match, revision_id: int) -> Seen:
    """Reads what `desk/seen.html` has put into the form."""
    translated = request.POST.get(f"translated:{match.pk}", "")[:9]
    withdrawn = match.pk in request.POST.getlist("withdrawn")
    return Seen(revision_id, withdrawn, int(translated) if translated.isdecimal() else 0)
