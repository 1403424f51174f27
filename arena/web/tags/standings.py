from typing import Any

from django import template
from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

from arena.presentation.evidence.questions import Question
from arena.presentation.score_columns import NOTHING
from arena.web.standings.table import lines_of
from games.models.standings import Standing, Standings
from games.queries.rated import MAX_INVALID_SHARE
from games.queries.standings import Filters, find_standings, rows_of
from games.ratings.bradley_terry import RESAMPLES
from games.ratings.results import SETTLED_GAMES

register = template.Library()


@register.inclusion_tag("standings/top.html")
def leaderboard_top(size: int = 5) -> dict[str, Any]:
    """The first rows of the leaderboard, or nothing while nobody has a rating."""
    standings = find_standings(Filters())
    rows = list(rows_of(standings).exclude(rank=None)[:size])
    return {"standings": standings, "lines": lines_of(rows, Filters())}


@register.simple_tag
def games_url(standings: Standings, **question: str) -> str:
    """The address of the games behind a figure. It takes the fields of a `Question`."""
    return f"{reverse('games')}?{Question(**question).query(standings)}"


@register.simple_tag
def counted(row: Standing | None, figure: str, text: object, **narrowing: str) -> str:
    """A row's figure, as a link to the games that it counts. Without a row it is plain text."""
    if row is None or text == NOTHING:
        return str(text)
    # A rating rests on the results of all its games.
    figure = "games" if figure == "rating" else figure
    url = games_url(row.standings, model=row.key, figure=figure, **narrowing)
    return format_html('<a class="counted" rel="nofollow" href="{}">{}</a>', url, text)


@register.inclusion_tag("standings/legend.html")
def standings_legend(lines: list[dict[str, Any]]) -> dict[str, Any]:
    """What the intervals and the badges of these rows mean."""
    return {
        "rules": rating_rules(),
        "bots": any(line["row"].kind == "bot" for line in lines),
        "provisional": any(line["row"].provisional for line in lines),
        "grades": [line["grade"] for line in lines],
    }


@register.filter
def breakable(name: str) -> SafeString:
    """Browsers do not break `openai/gpt-4o` at its slash."""
    return SafeString(escape(name).replace("/", "/<wbr>"))


@register.simple_tag
def rating_rules() -> dict[str, Any]:
    """The numbers that the pages state, from the code that applies them."""
    return {"invalid": f"{MAX_INVALID_SHARE:.0%}", "settled": SETTLED_GAMES, "resamples": RESAMPLES}
