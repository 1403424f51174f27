"""The podcasts on offer, and which matches are their episodes."""

from dataclasses import dataclass

from django.conf import settings
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from arena.presentation.language import visitor_language
from arena.publishing.models import Collection, Match
from arena.publishing.queries import published_matches
from games.core.languages import Language
from games.core.records import printable
from games.models import Game
from media.word_files import DEBATE, LABELS


def voiced_matches() -> QuerySet[Match]:
    """Published matches whose audio is ready."""
    return published_matches().filter(live__recording__isnull=False)


@dataclass(frozen=True)
class Show:
    """Werewolf or debates: all, or one language's or collection's. Its words are translated."""

    language: Language | None = None
    collection: Collection | None = None
    debates: bool = False

    def matches(self) -> QuerySet[Match]:
        kind = Game.Kind.DEBATE if self.debates else Game.Kind.WEREWOLF
        matches = voiced_matches().filter(game__kind=kind)
        if self.collection:
            return matches.filter(entries__collection=self.collection)
        if self.language:
            return matches.filter(game__language__startswith=self.language)
        # Editions are in their languages' feeds, so that no subscriber gets a match twice.
        return matches.filter(game__original=None)

    @property
    def title(self) -> str:
        if not self.debates:
            return self._werewolf_title()
        own = printable(settings.WOLFCAST_PODCAST_TITLE) or "Wolfcast"
        if self.collection:
            own = f"{own}: {printable(self.collection.title)}"
        title = DEBATE.say("podcast", self.language or visitor_language(), title=own)
        return LABELS.say("own_podcast", self.language, title=title) if self.language else title

    def _werewolf_title(self) -> str:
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
        if self.debates:
            return _("Debates, told in full: every speech, the judge's belief and the verdict.")
        return _("Games of Werewolf, told in full: every night, every speech and every vote.")

    @property
    def page_path(self) -> str:
        return self.collection.get_absolute_url() if self.collection else reverse("home")

    @property
    def feed_path(self) -> str:
        if self.collection:
            return self._path("-collection", self.collection.slug)
        return self._path("-language", self.language) if self.language else self._path("")

    def artwork_path(self, language: Language) -> str:
        if self.collection:
            return self._path("-collection-artwork", self.collection.slug)
        return self._path("-artwork", language)

    def _path(self, route: str, *arguments: str) -> str:
        return reverse(("podcast-debates" if self.debates else "podcast") + route, args=arguments)
