from typing import Any

from django import template
from django.utils.html import escape
from django.utils.safestring import SafeString

from arena.web.standings.table import lines_of
from games.queries.rated import MAX_INVALID_SHARE
from games.queries.standings import Filters, find_standings, rows_of
from games.ratings.bradley_terry import RESAMPLES, SETTLED_GAMES

register = template.Library()


@register.inclusion_tag("standings/top.html")
def leaderboard_top(size: int = 5) -> dict[str, Any]:
    """The first rows of the leaderboard, or nothing while nobody has a rating."""
    standings = find_standings(Filters())
    rows = list(rows_of(standings).exclude(rank=None)[:size])
    return {"standings": standings, "lines": lines_of(rows, Filters())}


@register.filter
def breakable(name: str) -> SafeString:
    """Browsers do not break `openai/gpt-4o` at its slash."""
    return SafeString(escape(name).replace("/", "/<wbr>"))


@register.simple_tag
def rating_rules() -> dict[str, Any]:
    """The numbers that the pages state, from the code that applies them."""
    return {"invalid": f"{MAX_INVALID_SHARE:.0%}", "settled": SETTLED_GAMES, "resamples": RESAMPLES}
