"""The screen's buttons. Each returns what to tell the editor."""

from dataclasses import dataclass
from typing import get_args

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from arena.admin.review.forms import Review
from arena.pipeline.jobs.dispatch import submit
from arena.publishing import actions, editing, workflow
from arena.publishing.editions import order_edition
from arena.publishing.featuring import feature_match, place_on_home_page
from arena.publishing.models import Match, Revision
from arena.publishing.queries import is_being_voiced
from arena.publishing.renewing import Part
from games.core.errors import WolfcastError
from games.core.records import printable

# Each is a method of `Switch` or of `Press`. The second kind also needs the permission to publish.
EDITING = (
    "save",
    "preview",
    "sign",
    "generate",
    "short",
    "edition",
    "submit",
    "accept",
    "end_links",
)
PUBLISHING = ("send_back", "publish", "schedule", "unschedule", "withdraw", "feature")


@dataclass(frozen=True)
class Switch:
    """These have nothing to do with the draft, so they act first, whatever becomes of the form."""

    match: Match
    user: User
    argument: str

    def accept(self) -> str:
        actions.accept_match(self.match, self.user)
        return _("The game counts on the leaderboard.")

    def end_links(self) -> str:
        editing.end_preview_links(self.match, self.user)
        return _("The earlier preview links no longer work.")

    def unschedule(self) -> str:
        if self.match.is_published and not self.match.scheduled_id:
            raise WolfcastError(_("Too late: the match is published. You can withdraw it."))
        workflow.unschedule_match(self.match, self.user)
        return _("The schedule is cancelled.")

    def withdraw(self) -> str:
        actions.withdraw_match(self.match, self.user)
        return _("The match is withdrawn.")

    def feature(self) -> str:
        featured = self.argument == "on"
        feature_match(self.match, self.user, featured=featured)
        place = place_on_home_page(self.match)
        return place if featured else f"{_('It is no longer featured.')} {place}".strip()


@dataclass(frozen=True)
class Press:
    """These act on the draft, once the form is saved."""

    match: Match
    revision: Revision
    user: User
    review: Review
    # What follows the colon in the button's value.
    argument: str
    seen: actions.Seen

    def save(self) -> str:
        return ""

    preview = save

    def sign(self) -> str:
        form = self.review.line_form(self.argument)
        if form is None:
            raise WolfcastError(_("That line is no longer in the draft."))
        editing.sign_line_off(self.match, form.line(), self.user, form.cleaned_data["reason"])
        return _("The line is signed off.")

    def generate(self) -> str:
        if self.argument in get_args(Part):
            submit(["rewrite"], f"{self.match.pk}:{self.argument}")
            return _("It is being generated again. The lines that editors wrote will stay.")
        if self.argument not in (
            "check",
            "covers",
            "voice",
            "video",
            "highlights-video",
            "episode",
        ):
            raise WolfcastError(_("There is no such part."))
        stages = [self.argument.removesuffix("-video")]
        # Rendered before the draft's audio is ready, a video would be silent, and then never shown.
        if self.argument.endswith("video") and is_being_voiced(self.match.pk):
            stages.insert(0, "voice")
        submit(stages, self.match.game)
        return _("The job is queued.")

    def short(self) -> str:
        if self.argument not in {str(each.seq) for each in self.revision.story.highlights}:
            raise WolfcastError(_("That highlight is no longer in the draft."))
        submit(["short"], f"{self.match.pk}:{self.argument}")
        return _("The job is queued.")

    def edition(self) -> str:
        order_edition(self.match.game, self.argument)
        return _("The edition is being made. It will appear among the drafts.")

    def submit(self) -> str:
        workflow.submit_for_review(self.match, self.user)
        return _("Submitted for review.")

    def send_back(self) -> str:
        note = printable(self.review.choices.cleaned_data["note"])
        workflow.send_back(self.match, self.user, note)
        return _("Sent back to the editors.")

    def publish(self) -> str:
        actions.publish_match(self.match, self.user, self.seen)
        return _("The match is published.")

    def schedule(self) -> str:
        when = self.review.choices.cleaned_data["when"]
        if when is None:
            raise WolfcastError(_("Choose a time to publish at."))
        workflow.schedule_match(self.match, self.user, self.seen, when)
        return _("The match is scheduled.")
