"""The one table of roles. docs/extending.md says what else a new one needs."""

from dataclasses import dataclass
from typing import Literal, get_args

Camp = Literal["village", "wolves"]
# Cards are shuffled from this order, so moving a role would change every seed's deal.
Role = Literal[
    "werewolf",
    "wolf_king",
    "villager",
    "seer",
    "witch",
    "hunter",
    "guard",
    "idiot",
    "knight",
    "doctor",
    "medium",
    "possessed",
]


@dataclass(frozen=True)
class Card:
    # A helper wins with the wolves, but is no wolf.
    kind: Literal["wolf", "helper", "villager", "god"]
    # A board may deal it more than once.
    common: bool = False
    shoots: bool = False
    # Imported games bring roles that the engine does not play.
    played: bool = True
    # How much a wolf bot wants it dead.
    threat: float = 0


CARDS: dict[Role, Card] = {
    "werewolf": Card("wolf", common=True),
    "wolf_king": Card("wolf", shoots=True),
    "villager": Card("villager", common=True),
    "seer": Card("god", threat=2.5),
    "witch": Card("god", threat=2),
    # He shoots back, so he is left for last.
    "hunter": Card("god", shoots=True, threat=-0.6),
    "guard": Card("god", threat=1.5),
    "idiot": Card("god", threat=0.3),
    "knight": Card("god", threat=1),
    "doctor": Card("god", played=False),
    "medium": Card("god", played=False),
    "possessed": Card("helper", played=False),
}

CAMPS: tuple[Camp, ...] = get_args(Camp)
ROLES: tuple[Role, ...] = get_args(Role)
PLAYED_ROLES = tuple(role for role in ROLES if CARDS[role].played)
WOLVES = frozenset(role for role in ROLES if CARDS[role].kind == "wolf")
GODS = frozenset(role for role in ROLES if CARDS[role].kind == "god")
SHOOTERS = frozenset(role for role in ROLES if CARDS[role].shoots)


def camp_of(role: Role) -> Camp:
    """The camp that a role wins with."""
    return "wolves" if CARDS[role].kind in ("wolf", "helper") else "village"
