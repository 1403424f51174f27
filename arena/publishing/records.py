"""A scored game's plain record, which needs no story, and who may read it."""

from functools import cached_property

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.db.models import Exists, OuterRef, Q, QuerySet

from arena.publishing.models import Match
from arena.publishing.people import unwilling_people
from arena.publishing.queries import hidden_anywhere, without_words
from games.core.languages import written_language
from games.models import Fixture, Game
from games.werewolf.mistakes import Mistake
from summaries.queries import mistakes_of


def public_records() -> QuerySet[Game]:
    """The games that anybody may read. Every public route to a record starts from here."""
    opened = Fixture.objects.filter(game=OuterRef("pk"), tournament__public_records=True)
    return (
        _scored()
        .filter(Q(match__status=Match.Status.PUBLISHED) | Q(Exists(opened)), held=False)
        .exclude(match__status=Match.Status.WITHDRAWN)
        .exclude(Exists(unwilling_people().filter(game=OuterRef("pk"))))
    )


def is_on_site(match: Match) -> bool:
    """A tournament may show the plain record of a game whose match is still a draft."""
    return match.is_published or public_records().filter(pk=match.pk).exists()


def public_debates() -> QuerySet[Game]:
    """A debate has no plain record, so it is public only as a match."""
    return Game.objects.filter(kind=Game.Kind.DEBATE, match__status=Match.Status.PUBLISHED)


def records_for(user: AbstractBaseUser | AnonymousUser) -> QuerySet[Game]:
    return _scored() if getattr(user, "is_staff", False) else public_records()


def _scored() -> QuerySet[Game]:
    return Game.objects.filter(status=Game.Status.FINISHED, score__isnull=False)


class Record:
    """Without the words that an editor has hidden, be it only in a draft."""

    def __init__(self, game: Game) -> None:
        self.game, self.log = game, game.log
        self.match = Match.objects.filter(game=game).first()
        self.hidden = hidden_anywhere(game) if self.match else []
        if self.hidden:
            self.log = without_words(game.log, self.hidden, written_language(game.language))

    @cached_property
    def mistakes(self) -> list[Mistake]:
        return [found for found in mistakes_of(self.game) if found.seq not in self.hidden]
