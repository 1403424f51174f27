"""Whose row of the standings a seat counts towards."""

import hashlib
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from django.db.models import QuerySet
from django.utils.text import slugify

from games.models import Game, Player
from games.queries.playbooks import Entry

Lookup = Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class Entrant:
    # Unique, and fit for an address.
    key: str
    name: str
    model: str
    kind: str
    # The filter that finds all of its players, and no others.
    lookup: dict[str, Any] = field(compare=False)


# Seats that agree on these have the same entrant, so `entrant_of` may read nothing else.
IDENTITY = ("kind", "model", "contestant_id", "playbook_id", "name", "game__origin")


def entrant_of(player: Player) -> Entrant:
    origin, kind = str(player.game.origin), str(player.kind)
    if contestant := player.contestant:
        # Not its LiteLLM name, which it may share with a contestant of other parameters.
        entry = Entry(contestant, player.playbook)
        seated = {"contestant": contestant.pk, "playbook": player.playbook_id}
        return Entrant(key_of(entry), str(entry), player.model, kind, seated)
    lookup: dict[str, Any] = {
        "game__origin": origin,
        "kind": kind,
        "model": player.model,
        "contestant": None,
    }
    name = player.model
    if kind == Player.Kind.HUMAN and origin == Game.Origin.PLAYED:
        name = lookup["name"] = player.name
    elif kind == Player.Kind.HUMAN:
        name = "human"  # An import names its people by their seats, so none can be followed.
    return Entrant(_key(name, origin, kind, name), name, player.model, kind, lookup)


def seats_by_entrant(
    players: QuerySet[Player], entrants: Mapping[str, Lookup], *also: str
) -> dict[str, list[dict[str, Any]]]:
    """Sorts the players out here, since a query for each entrant would grow with the table."""
    keys: dict[tuple[str, ...], dict[tuple[Any, ...], str]] = defaultdict(dict)
    for key, lookup in entrants.items():
        keys[tuple(lookup)][tuple(lookup.values())] = key
    seats = defaultdict(list)
    for seat in players.order_by().values(*{"pk", "game", *also}.union(*keys)):
        for names, known in keys.items():
            if owner := known.get(tuple(seat[name] for name in names)):
                seats[owner].append(seat)
    return seats


def key_of(entry: Entry) -> str:
    return _key(str(entry), "contestant", entry.name)


def _key(name: str, *identity: str) -> str:
    words = slugify(name.replace("/", " ").replace(".", " ").replace("+", " "))[:60] or "player"
    return f"{words}-{hashlib.sha256(repr(identity).encode()).hexdigest()[:8]}"
