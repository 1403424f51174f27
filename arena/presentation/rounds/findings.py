"""What a round's table shows, in the visitor's language. No sentence goes beyond it."""

from django.utils.translation import gettext as _

from games.models import Round
from games.queries.rounds import Movement


def move_mark(movement: Movement | None, key: str) -> str:
    if movement is None or key not in movement.places:
        return ""
    places = movement.places[key]
    if places is None:
        return _("new")
    return f"↑{places}" if places > 0 else f"↓{-places}" if places else "="


def moves(ended: Round, movement: Movement) -> list[str]:
    said = []
    for row in ended.table.rows:
        if row.rating is None or (places := movement.places[row.key]) == 0:
            continue
        slots = {"name": row.name, "rank": row.rating.rank, "was": row.rating.rank + (places or 0)}
        if places is None:
            said.append(_("%(name)s enters at rank %(rank)s.") % slots)
        elif places > 0:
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
    """Each established difference and rank, and why the league stopped if it has."""
    table = ended.table
    names, ranks = {row.key: row.name for row in table.rows}, table.ranks
    said = [verdict(ended)]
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
