from functools import cached_property

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from arena.publishing.content import Content
from games.models import Game
from media.models import Cover, Recording
from summaries.story import Story


class Match(models.Model):
    """A game's page. Visitors see its `live` revision, and only while it is published."""

    class Status(models.TextChoices):
        DRAFT = "draft", _("Draft")
        PUBLISHED = "published", _("Published")
        WITHDRAWN = "withdrawn", _("Withdrawn")

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="match")
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.DRAFT)
    latest = models.ForeignKey("Revision", models.RESTRICT, null=True, related_name="+")
    live = models.ForeignKey("Revision", models.RESTRICT, null=True, related_name="+")
    in_review = models.BooleanField(_("in review"), default=False)
    scheduled = models.ForeignKey("Revision", models.RESTRICT, null=True, related_name="+")
    scheduled_for = models.DateTimeField(_("scheduled for"), null=True, blank=True)
    preview_key = models.PositiveIntegerField(default=0, help_text="Raised to end preview links.")
    featured = models.BooleanField(_("featured"), default=False)
    featured_at = models.DateTimeField(null=True, editable=False)
    published_at = models.DateTimeField(_("first published"), null=True, blank=True)
    changed_at = models.DateTimeField(
        default=timezone.now, editable=False, help_text="When anything on its page last changed."
    )
    card = models.JSONField(
        default=dict, editable=False, help_text="What lists show, so that they need no log."
    )

    class Meta:
        verbose_name = _("match")
        verbose_name_plural = _("matches")
        indexes = [
            models.Index(fields=["status", "-published_at", "-game"], name="match_newest"),
            models.Index(
                fields=["status", "-published_at", "-game"],
                condition=models.Q(featured=True),
                name="match_featured",
            ),
        ]
        permissions = [("publish_match", "Can publish and withdraw matches")]
        constraints = [
            models.CheckConstraint(
                condition=~models.Q(status="published") | models.Q(live__isnull=False),
                name="published_match_has_live_revision",
            )
        ]

    def __str__(self) -> str:
        return self.latest.title if self.latest else self.game_id

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.game_id])

    @property
    def is_published(self) -> bool:
        return self.status == self.Status.PUBLISHED

    @property
    def is_withdrawn(self) -> bool:
        return self.status == self.Status.WITHDRAWN

    @property
    def spoken_language(self) -> str:
        """What its players speak. A card from before there were editions does not say."""
        return str(self.card.get("spoken") or self.game.language.partition("-")[0])

    @cached_property
    def revision_numbers(self) -> dict[int, int]:
        """By id. Editors count a match's revisions from 1."""
        ids = self.revisions.order_by("pk").values_list("pk", flat=True)
        return {pk: number for number, pk in enumerate(ids, 1)}

    @property
    def has_draft(self) -> bool:
        """Whether its latest revision is one that visitors do not see."""
        return not self.is_published or self.latest_id != self.live_id


class Revision(models.Model):
    """A snapshot of a match's content. Only hiding a name changes its text. Audio may follow."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="revisions")
    title = models.TextField(_("title"))
    story_data = models.JSONField()
    line_ids = models.JSONField(
        default=dict, db_default={}, help_text="Which earlier line each reworded one is."
    )
    hidden = models.JSONField(default=list, help_text="Events whose words are kept from visitors.")
    evidence_released = models.BooleanField(
        default=False, db_default=False, help_text="Whether visitors see all a debate's evidence."
    )
    voices = models.JSONField(default=dict, help_text="Recast voices by seat; 0 is the narrator.")
    dropped_tags = models.JSONField(default=list, help_text="Slugs.")
    own_tags = models.JSONField(default=list, help_text="Labels.")
    cover = models.ForeignKey(
        Cover, models.RESTRICT, null=True, related_name="+", help_text="An uploaded one."
    )
    recording = models.ForeignKey(Recording, models.RESTRICT, null=True, related_name="+")
    episode = models.ForeignKey(
        Recording, models.RESTRICT, null=True, related_name="+", help_text="The episode's audio."
    )
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, help_text="None for the pipeline."
    )
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.title

    @cached_property
    def story(self) -> Story:
        return Story.model_validate(self.story_data)

    @cached_property
    def content(self) -> Content:
        return Content.model_validate(self, from_attributes=True)


class HistoryEntry(models.Model):
    """Who did what to a match."""

    class Action(models.TextChoices):
        GENERATED = "generated", _("Generated a draft")
        EDITED = "edited", _("Saved a draft")
        REVERTED = "reverted", _("Went back to an earlier revision")
        SIGNED_OFF = "signed_off", _("Signed a line off")
        SUBMITTED = "submitted", _("Submitted it for review")
        SENT_BACK = "sent_back", _("Asked for changes")
        SCHEDULED = "scheduled", _("Scheduled it")
        UNSCHEDULED = "unscheduled", _("Cancelled the schedule")
        PUBLISHED = "published", _("Published it")
        WITHDRAWN = "withdrawn", _("Withdrew it")
        ACCEPTED = "accepted", _("Accepted it for the leaderboard")
        FEATURED = "featured", _("Featured it")
        UNFEATURED = "unfeatured", _("Stopped featuring it")
        LINKS_ENDED = "links_ended", _("Ended its preview links")
        FOLLOWED = "followed", _("Hid what another edition hides")
        HID_SINCE = "hid_since", _("Hid what was hidden after it was scheduled")
        NAME_HIDDEN = "name_hidden", _("Hid a visitor's name")
        NAME_SHOWN = "name_shown", _("Showed a visitor's name again")

    match = models.ForeignKey(Match, models.CASCADE, related_name="history")
    action = models.CharField(max_length=20, choices=Action)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, help_text="None for the pipeline."
    )
    revision = models.ForeignKey(Revision, models.CASCADE, null=True, related_name="+")
    note = models.TextField(blank=True)
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.match_id} {self.action}"


class Term(models.Model):
    """A word or a facet by which a published match is found, such as `tag:runoff`."""

    text = models.CharField(max_length=220)
    match = models.ForeignKey(Match, models.CASCADE, related_name="terms", db_index=False)
    # Repeated from the match, so that one index both finds and orders the results.
    published_at = models.DateTimeField()

    class Meta:
        indexes = [models.Index(fields=["text", "-published_at", "-match"], name="term_newest")]
        constraints = [models.UniqueConstraint(fields=["match", "text"], name="term_once")]

    def __str__(self) -> str:
        return self.text


class Facet(models.Model):
    """A choice that a filter offers, for as long as a match has its term."""

    term = models.CharField(primary_key=True, max_length=220)
    labels = models.JSONField(help_text="By language.")

    def __str__(self) -> str:
        return self.term


class Collection(models.Model):
    """Matches that an editor has put in an order. Visitors see the published ones."""

    slug = models.SlugField(_("address"), unique=True)
    title = models.CharField(_("title"), max_length=200)
    description = models.TextField(_("description"), blank=True)
    position = models.PositiveIntegerField(_("position"), default=0)

    class Meta:
        verbose_name = _("collection")
        verbose_name_plural = _("collections")
        ordering = ["position", "pk"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("collection", args=[self.slug])


class CollectionEntry(models.Model):
    collection = models.ForeignKey(Collection, models.CASCADE, related_name="entries")
    match = models.ForeignKey(
        Match, models.CASCADE, related_name="entries", verbose_name=_("match")
    )
    position = models.PositiveIntegerField(_("position"), default=0)

    class Meta:
        ordering = ["position", "pk"]
        constraints = [
            models.UniqueConstraint(fields=["collection", "match"], name="collected_once")
        ]

    def __str__(self) -> str:
        return f"{self.match_id} in {self.collection}"
