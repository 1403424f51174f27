from django.utils.translation import gettext as _

from arena.presentation.language import LANGUAGE_NAMES, visitor_language
from arena.seats.actions import UNNAMED
from games.models import Player
from games.models.standings import Pool, Standing, Standings
from games.queries.standings import ALL_EDITIONS
from games.werewolf.vocabulary import guest_name


def name_of(row: Standing) -> str:
    """Rows that several people share are named in the visitor's language."""
    if row.kind != Player.Kind.HUMAN:
        return row.name
    if "name" not in row.lookup:
        return _("Human players")
    return guest_name(visitor_language()) if row.name == UNNAMED else row.name


def language_name(code: str) -> str:
    return dict(LANGUAGE_NAMES).get(code, code)


def pool_notice(pool: str) -> str:
    """What a reader must know so as not to take these rows for models that played here."""
    notices: dict[str, str] = {
        Pool.BOTS: _("These are the built-in bots, which are programs and not language models."),
        Pool.PEOPLE: _("Games with a person at the table count here only."),
        Pool.IMPORTS: _("These games were played elsewhere, often under other rules."),
    }
    return notices.get(pool, "")


def edition_name(edition: str) -> str:
    if edition == ALL_EDITIONS:
        return _("All editions, pooled")
    return _("Edition %(edition)s") % {"edition": edition}


def edition_notice(standings: Standings) -> str:
    """Empty unless games were left out for their prompts, or pooled in spite of them."""
    if standings.edition:
        return _(
            "Games under prompt editions other than %(edition)s are left out, "
            "because their models were told other things."
        ) % {"edition": standings.edition}
    if len(standings.editions) > 1:
        return _(
            "These figures pool the prompt editions %(editions)s. Their models were told "
            "different things, so the scores are not comparable."
        ) % {"editions": ", ".join(standings.editions)}
    return ""
