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
from media.models import Recording
from media.word_files import DEBATE, LABELS


def audio_field(cut: bool) -> str:
    """From a match to the recording of its episode, or of its full replay."""
    return "live__episode" if cut else "live__recording"


def voiced_matches(cut: bool) -> QuerySet[Match]:
    """Published matches whose audio is ready."""
    return published_matches().filter(**{f"{audio_field(cut)}__isnull": False})


def audio_of(match: Match, cut: bool) -> Recording:
    """Of one of `voiced_matches`."""
    assert match.live
    recording = match.live.episode if cut else match.live.recording
    assert recording
    return recording


@dataclass(frozen=True)
class Show:
    """Werewolf or debates: all, or one language's or collection's. Its words are translated."""

    language: Language | None = None
    collection: Collection | None = None
    debates: bool = False
    # It plays each match's episode, and not its full replay.
    cut: bool = False

    def matches(self) -> QuerySet[Match]:
        kind = Game.Kind.DEBATE if self.debates else Game.Kind.WEREWOLF
        matches = voiced_matches(self.cut).filter(game__kind=kind)
        if self.collection:
            return matches.filter(entries__collection=self.collection)
        if self.language:
            return matches.filter(game__language__startswith=self.language)
        # Editions are in their languages' feeds, so that no subscriber gets a match twice.
        return matches.filter(game__original=None)

    @property
    def title(self) -> str:
        title, language = self._full_title(), self.language or visitor_language()
        return LABELS.say("episodes_podcast", language, title=title) if self.cut else title

    def _full_title(self) -> str:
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
        if self.cut and self.debates:
            return _("A debate in five minutes: the arguments that mattered, and the verdict.")
        if self.cut:
            return _("A game of Werewolf in five minutes: what they said, and what they thought.")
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
        show = "podcast" + "-debates" * self.debates + "-cut" * self.cut
        return reverse(show + route, args=arguments)
