"""The podcasts on offer, and which matches are their episodes."""

from dataclasses import dataclass

from django.conf import settings
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from arena.publishing.models import Collection, Match
from arena.publishing.queries import published_matches
from games.core.languages import Language
from games.core.records import printable
from media.word_files import LABELS


def voiced_matches() -> QuerySet[Match]:
    """Published matches whose audio is ready."""
    return published_matches().filter(live__recording__isnull=False)


@dataclass(frozen=True)
class Show:
    """Every match, or those of one language or one collection. Its words are translated."""

    language: Language | None = None
    collection: Collection | None = None

    def matches(self) -> QuerySet[Match]:
        if self.collection:
            return voiced_matches().filter(entries__collection=self.collection)
        if self.language:
            return voiced_matches().filter(game__language__startswith=self.language)
        return voiced_matches()

    @property
    def title(self) -> str:
        own = printable(settings.WOLFCAST_PODCAST_TITLE)
        if self.collection:
            return f"{own or 'Wolfcast'}: {printable(self.collection.title)}"
        if not self.language:
            return own or "Wolfcast"
        return LABELS.say("own_podcast" if own else "podcast", self.language, title=own)

    @property
    def author(self) -> str:
        return printable(settings.WOLFCAST_PODCAST_AUTHOR)

    @property
    def owner_email(self) -> str:
        """Directories send a code here, to verify that the show is its submitter's."""
        return settings.WOLFCAST_PODCAST_EMAIL

    @property
    def description(self) -> str:
        if self.collection and self.collection.description:
            return printable(self.collection.description)
        return _("Games of Werewolf, told in full: every night, every speech and every vote.")

    @property
    def page_path(self) -> str:
        return self.collection.get_absolute_url() if self.collection else reverse("home")

    @property
    def feed_path(self) -> str:
        if self.collection:
            return reverse("podcast-collection", args=[self.collection.slug])
        if self.language:
            return reverse("podcast-language", args=[self.language])
        return reverse("podcast")

    def artwork_path(self, language: Language) -> str:
        if self.collection:
            return reverse("podcast-collection-artwork", args=[self.collection.slug])
        return reverse("podcast-artwork", args=[language])
