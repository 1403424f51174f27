"""What a page says of its prompt editions, where there is more than one."""

from typing import Any

from arena.presentation.standings.notices import edition_name, edition_notice
from games.models.standings import Standings
from games.queries.standings import ALL_EDITIONS, Filters, editions_under


def edition_context(standings: Standings | None, filters: Filters, *keys: str) -> dict[str, Any]:
    """For `standings/editions.html`. It offers only editions that list these entrants."""
    if standings is None or not (notice := edition_notice(standings)):
        return {}
    shown = standings.edition or ALL_EDITIONS
    offered = [*editions_under(filters, *keys), ALL_EDITIONS]
    return {
        "edition_notice": notice,
        "other_editions": [(each, edition_name(each)) for each in offered if each != shown],
    }
