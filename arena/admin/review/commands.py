"""The screen's buttons. Each runs after the form is saved, and returns what to tell the editor."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import get_args

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from arena.admin.review.forms import Review
from arena.pipeline.jobs.dispatch import submit
from arena.publishing import actions, editing, workflow
from arena.publishing.content import Part
from arena.publishing.models import Match, Revision
from arena.publishing.queries import is_being_voiced
from games.core.errors import WolfcastError
from games.core.records import printable


@dataclass(frozen=True)
class Press:
    match: Match
    revision: Revision
    user: User
    review: Review
    # What follows the colon in the button's value.
    argument: str


def _sign(press: Press) -> str:
    form = press.review.line_form(press.argument)
    if form is None:
        raise WolfcastError(_("That line is no longer in the draft."))
    editing.sign_line_off(press.match, form.line(), press.user, form.cleaned_data["reason"])
    return _("The line is signed off.")


def _generate(press: Press) -> str:
    if press.argument in get_args(Part):
        submit(["rewrite"], f"{press.match.pk}:{press.argument}")
        return _("It is being generated again. The lines that editors wrote will stay.")
    if press.argument not in ("check", "covers", "voice", "video", "highlights-video"):
        raise WolfcastError(_("There is no such part."))
    stages = [press.argument.removesuffix("-video")]
    # Rendered before the draft's audio is ready, a video would be silent, and then never shown.
    if press.argument.endswith("video") and is_being_voiced(press.match.pk):
        stages.insert(0, "voice")
    submit(stages, press.match.game)
    return _("The job is queued.")


def _submit(press: Press) -> str:
    workflow.submit_for_review(press.match, press.user)
    return _("Submitted for review.")


def _end_links(press: Press) -> str:
    editing.end_preview_links(press.match, press.user)
    return _("The earlier preview links no longer work.")


def _send_back(press: Press) -> str:
    note = printable(press.review.choices.cleaned_data["note"])
    workflow.send_back(press.match, press.user, note)
    return _("Sent back to the editors.")


def _publish(press: Press) -> str:
    actions.publish_match(press.match, press.user, press.revision)
    return _("The match is published.")


def _schedule(press: Press) -> str:
    when = press.review.choices.cleaned_data["when"]
    if when is None:
        raise WolfcastError(_("Choose a time to publish at."))
    workflow.schedule_match(press.match, press.user, press.revision, when)
    return _("The match is scheduled.")


def _unschedule(press: Press) -> str:
    workflow.unschedule_match(press.match, press.user)
    return _("The schedule is cancelled.")


def _withdraw(press: Press) -> str:
    actions.withdraw_match(press.match, press.user)
    return _("The match is withdrawn.")


def _feature(press: Press) -> str:
    actions.feature_match(press.match, press.user, featured=press.argument == "on")
    return _("The match is featured.") if press.match.featured else _("It is no longer featured.")


_EDIT, _PUBLISH = "arena.change_match", "arena.publish_match"
COMMANDS: dict[str, tuple[str, Callable[[Press], str]]] = {
    "save": (_EDIT, lambda press: ""),
    "preview": (_EDIT, lambda press: ""),
    "sign": (_EDIT, _sign),
    "generate": (_EDIT, _generate),
    "submit": (_EDIT, _submit),
    "end_links": (_EDIT, _end_links),
    "send_back": (_PUBLISH, _send_back),
    "publish": (_PUBLISH, _publish),
    "schedule": (_PUBLISH, _schedule),
    "unschedule": (_PUBLISH, _unschedule),
    "withdraw": (_PUBLISH, _withdraw),
    "feature": (_PUBLISH, _feature),
}
