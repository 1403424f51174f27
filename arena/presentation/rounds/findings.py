"""What a round's table shows, in the visitor's language. No sentence goes beyond it."""

from django.utils.translation import gettext as _

from games.models import Round
from games.queries.movement import Movement


def move_mark(movement: Movement | None, key: str, rank: int | None) -> str:
    if movement is None or rank is None:
        return ""
    if key not in movement.ranks:
        return _("new")
    places = movement.ranks[key] - rank
    return f"↑{places}" if places > 0 else f"↓{-places}" if places else "="


def movement_notice(movement: Movement) -> str:
    text = _("↑ and ↓: places moved since round %(number)s of %(tournament)s.")
    return text % {"number": movement.since.number, "tournament": movement.since.tournament.name}


def moves(ended: Round, movement: Movement) -> list[str]:
    said = []
    for row in ended.table.rows:
        if row.rating is None or (was := movement.ranks.get(row.key)) == row.rating.rank:
            continue
        slots = {"name": row.name, "rank": row.rating.rank, "was": was}
        if was is None:
            said.append(_("%(name)s enters at rank %(rank)s.") % slots)
        elif was > row.rating.rank:
            said.append(_("%(name)s rises from rank %(was)s to %(rank)s.") % slots)
        else:
            said.append(_("%(name)s falls from rank %(was)s to %(rank)s.") % slots)
    return said or [_("No rank has changed.")]


def verdict(ended: Round) -> str:
    table = ended.table
    parted = sum(pair.established for pair in table.differences)
    text = _("Pairs whose order is established: %(parted)s of %(pairs)s.")
    return text % {"parted": parted, "pairs": len(table.differences)}


def established(ended: Round) -> list[str]:
    """The conclusions, and then each established difference."""
    table = ended.table
    names, said = {row.key: row.name for row in table.rows}, conclusions(ended)
    for pair in table.differences:
        if pair.established:
            slots = {
                "ahead": names[pair.ahead],
                "behind": names[pair.behind],
                "lead": round(pair.lead),
                "margin": round(pair.margin),
            }
            if pair.lead > pair.margin:
                text = _("%(ahead)s is ahead of %(behind)s, by %(lead)s ± %(margin)s.")
            else:
                text = _("%(ahead)s is ahead of %(behind)s. By how much is not yet known.")
            said.append(text % slots)
    return said


def conclusions(ended: Round) -> list[str]:
    """Which ranks are established, and why the league stopped if it has."""
    table = ended.table
    names, ranks = {row.key: row.name for row in table.rows}, table.ranks
    said = [verdict(ended)]
    said += [
        _("Rank %(rank)s is established: %(name)s.") % {"rank": ranks[key], "name": names[key]}
        for key in table.established
    ] or [_("No rank is established.")]
    stops: dict[str, str] = {
        Round.Stop.SETTLED: _(
            "The league stopped because every pair is in an established order, "
            "or its difference is known to ± %(precision)s points."
        ),
        Round.Stop.BUDGET: _(
            "The league stopped at its budget, short of the wanted ± %(precision)s points."
        ),
        Round.Stop.GAMES: _(
            "The league stopped at its limit of games, short of the wanted ± %(precision)s points."
        ),
    }
    return [*said, stops[ended.stop] % {"precision": ended.precision}] if ended.stop else said
