"""What a page says of a match's languages."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import get_language_info
from django.utils.translation import gettext as _

from arena.presentation.language import visitor_language
from arena.publishing.models import Match
from arena.publishing.queries import all_editions
from games.core.languages import TRAITS
from games.logs import AnyLog
from games.translating import spoken_in, untranslated


@dataclass(frozen=True, slots=True)
class Original:
    """A speech as it was said."""

    text: str
    language: str
    translated: bool


def spoken_name(code: str) -> str:
    """In the visitor's language."""
    known = (code in TRAITS and TRAITS[code].interface) or code
    try:
        return str(get_language_info(known)["name_translated"])
    except KeyError:
        return _("another language")


def edition_facts(match: Match, log: AnyLog) -> dict[str, Any]:
    """For `site/match/editions.html`."""
    game = match.game
    # The card of a published original lists its editions, which saves most pages a query.
    alone = match.is_published and not game.original_id and not match.card.get("editions")
    public = [] if alone else list(all_editions(game).filter(status=Match.Status.PUBLISHED))
    others = [other for other in public if other != match]
    # The visitor's own comes above the player.
    language = visitor_language()
    theirs = (other for other in others if other.game.language.partition("-")[0] == language)
    facts: dict[str, Any] = {
        "alternates": public if others else [],
        "others": [other for other in others if other.game.original_id],
        "visitors": next(theirs, None),
    }
    if game.original:
        facts |= {
            "original": next((other for other in others if other.pk == game.original_id), None),
            "spoken": game.original.language.partition("-")[0],
            "translators": game.translation.translators,
            "untranslated": len(untranslated(game.any_log)),
        }
    elif spoken_in(log) not in TRAITS:
        facts["spoken"] = spoken_in(log)
    return facts


def original_speeches(log: AnyLog) -> dict[int, Original]:
    """By event. Empty unless the log is an edition's."""
    if log.original is None:
        return {}
    return {
        said.seq: Original(text, log.original.language, text != getattr(told, "text", ""))
        for said, told in zip(log.original.events, log.events, strict=True)
        if (text := getattr(said, "text", ""))
    }


def original_thoughts(log: AnyLog) -> dict[int, str]:
    """By event, those that the log has in translation."""
    if log.original is None:
        return {}
    return {
        had.seq: thought
        for had, told in zip(log.original.events, log.events, strict=True)
        if (thought := getattr(had, "reasoning", None))
        and thought != getattr(told, "reasoning", None)
    }
