"""A match in another language."""

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from arena.pipeline.jobs.dispatch import submit
from arena.pipeline.registry import plan
from arena.publishing.models import Match
from games.actions.editions import create_edition
from games.core.errors import WolfcastError
from games.core.languages import LANGUAGES, Language, written_language
from games.models import Game
from summaries.actions.appointing import appointed_writer


def other_languages(game: Game) -> list[Language]:
    """Those in which it can have an edition."""
    spoken = game.as_played.language.partition("-")[0]
    return [language for language in LANGUAGES if language != spoken]


def edition_in(game: Game, language: str) -> Game:
    """The edition to produce, made if it is new. In the game's own language, that is the game."""
    game = game.as_played
    if language not in LANGUAGES:
        raise WolfcastError(_("An edition's language is one of: %s.") % ", ".join(LANGUAGES))
    if language not in other_languages(game):
        return game
    stored = Game.with_editions.filter(original=game, language=language).first()
    if not stored and language == written_language(game.language) and not appointed_writer():
        raise WolfcastError(
            _("Its story is in that language already. To translate the players, appoint a writer.")
        )
    return stored or create_edition(game, language)


def is_approved(edition: Game) -> bool:
    """Published or scheduled. Translations are in no revision, so new ones would go out with it."""
    approved = Q(status=Match.Status.PUBLISHED) | Q(scheduled__isnull=False)
    return Match.objects.filter(approved, game=edition).exists()


@transaction.atomic
def order_edition(game: Game, language: str) -> None:
    """Have the workers draft it, or translate what an earlier run left as it was said."""
    edition = edition_in(game, language)
    if edition.original_id and is_approved(edition):
        raise WolfcastError(
            _(
                "New translations would go out unread. "
                "First withdraw this edition, or cancel its schedule."
            )
        )
    submit(plan(produce=True, edition=bool(edition.original_id)), edition)
