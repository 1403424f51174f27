from django.utils.translation import gettext as _

from games.models.standings import Pool


def pool_notice(pool: str) -> str:
    """What a reader must know so as not to take these rows for models that played here."""
    notices: dict[str, str] = {
        Pool.BOTS: _("These are the built-in bots, which are programs and not language models."),
        Pool.PEOPLE: _("Games with a person at the table count here only."),
        Pool.IMPORTS: _("These games were played elsewhere, often under other rules."),
    }
    return notices.get(pool, "")
