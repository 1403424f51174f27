"""An edition is a game's shadow in another language: nobody played it, and nothing counts it."""

from collections.abc import Mapping

from django.db import transaction

from games.models import Game, Translation

_COPIED = ("kind", "status", "budget_id", "setup", "board", "winner", "win_type", "finished_at")


@transaction.atomic
def create_edition(game: Game, language: str) -> Game:
    """The game's edition in this language, which starts with nothing translated."""
    copied = {field: getattr(game, field) for field in _COPIED}
    edition, _ = Game.with_editions.get_or_create(
        original=game, language=language, defaults={"origin": Game.Origin.EDITION, **copied}
    )
    Translation.objects.get_or_create(game=edition)
    return edition


@transaction.atomic
def add_translations(edition: Game, words: Mapping[str, str], translator: str) -> None:
    """Words that are translated already stay, since a published story may quote them."""
    stored = Translation.objects.select_for_update().get(game=edition)
    stored.words = {**words, **stored.words}
    stored.translators = list(dict.fromkeys([*stored.translators, translator]))
    stored.save()
    edition.translation = stored
    for cached in ("log", "debate"):
        vars(edition).pop(cached, None)
