"""The match that leads the home page."""

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from arena.publishing.actions import Action, lock, touch_match
from arena.publishing.models import Match
from arena.publishing.queries import original_of
from arena.publishing.search import featured_match
from games.core.languages import LANGUAGES


@transaction.atomic
def feature_match(match: Match, by: User | None, *, featured: bool) -> None:
    """The match that was featured last leads, so featuring one again puts it first."""
    match = original_of(match)
    lock(match)
    changed = match.featured != featured
    match.featured, match.featured_at = featured, timezone.now() if featured else None
    match.save(update_fields=["featured", "featured_at"])
    if changed or featured:
        match.history.create(action=Action.FEATURED if featured else Action.UNFEATURED, user=by)
    if changed:
        touch_match(match.pk)


def place_on_home_page(match: Match) -> str:
    """Whether it leads the home page, and why. Empty if it neither leads nor is featured."""
    match = original_of(match)
    if not match.is_published:
        waiting = _("It is featured, but it is not on the home page until it is published.")
        return waiting if match.featured else ""
    leads = list(filter(None, map(featured_match, LANGUAGES)))
    others = [lead for lead in leads if match.pk not in (lead.pk, lead.game.original_id)]
    if not match.featured:
        newest = _("It leads the home page as the newest match, for as long as none is featured.")
        return newest if len(others) < len(leads) else ""
    if not others:
        return _("It leads the home page.")
    if len(others) < len(leads):
        said = _(
            "It leads the home page, except for visitors in another language: "
            "they get “%s”, which is featured in theirs."
        )
    else:
        said = _(
            "It is featured, but “%s” leads the home page. Visitors get the match "
            "that was featured last, in their own language if there is one."
        )
    assert others[0].live
    return said % others[0].live.title
