"""The leaderboard's filters, as the flags of every command that takes them."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from django.core.management.base import CommandParser

from games.core.errors import WolfcastError
from games.core.records import printable
from games.models import Game, Season, Tournament
from games.models.standings import Pool
from games.queries.standings import ALL_EDITIONS, Filters
from games.queries.tournaments import slug_of


def add_filters(parser: CommandParser, pool: str = "all", edition: str = "all") -> None:
    """`pool` and `edition` say what the command does without those flags."""
    parser.add_argument("--pool", choices=Pool.values, help=f"default: {pool}")
    parser.add_argument("--board", metavar="NAME", help="only games on this board")
    parser.add_argument("--language", metavar="CODE", help="only games in this language")
    parser.add_argument(
        "--edition",
        metavar="N",
        help=f"this edition of the prompts, or {ALL_EDITIONS}; default: {edition}",
    )
    period = parser.add_mutually_exclusive_group()
    period.add_argument("--season", metavar="NAME", help="only the games of this season")
    period.add_argument("--tournament", metavar="NAME", help="only the games of this tournament")


def add_kind(parser: CommandParser) -> None:
    parser.add_argument("--kind", choices=Game.Kind.values, default="", help="default: both")


def filters_in(options: Mapping[str, Any]) -> Filters:
    given = {field.name: printable(options[field.name] or "") for field in fields(Filters)}
    given["season"] = slug_named(Season, given["season"])
    given["tournament"] = slug_named(Tournament, given["tournament"])
    return Filters(**given)


def no_games(filters: Filters, kind: str) -> str:
    if filters == Filters() and not kind:
        return "No game has finished yet. `wolfcast play` plays one."
    return "No finished game passes these filters."


def slug_named(model: type[Season] | type[Tournament], name: str) -> str:
    if not name:
        return ""
    slugs = dict(model.objects.values_list("name", "slug"))
    for slug in (name, slugs.get(name), slug_of(name)):
        if slug and slug in slugs.values():
            return slug
    known = f"; there are: {', '.join(slugs)}" if slugs else ""
    raise WolfcastError(f"there is no {model.__name__.lower()} named {name!r}{known}")
