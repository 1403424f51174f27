"""Roles and the camps that they belong to."""

from typing import Literal, get_args

Camp = Literal["village", "wolves"]
Role = Literal[
    "werewolf",
    "wolf_king",
    "villager",
    "seer",
    "witch",
    "hunter",
    "guard",
    "idiot",
    "doctor",
    "medium",
    "possessed",
]

CAMPS: tuple[Camp, ...] = get_args(Camp)
ROLES: tuple[Role, ...] = get_args(Role)
WOLVES: frozenset[Role] = frozenset({"werewolf", "wolf_king"})
GODS: frozenset[Role] = frozenset({"seer", "witch", "hunter", "guard", "idiot", "doctor", "medium"})
SHOOTERS: frozenset[Role] = frozenset({"hunter", "wolf_king"})
# Imported games bring these; the engine does not play them.
IMPORT_ONLY: frozenset[Role] = frozenset({"doctor", "medium", "possessed"})


def camp_of(role: Role) -> Camp:
    """The camp that a role wins with. The possessed wins with the wolves but is no wolf."""
    return "wolves" if role in WOLVES or role == "possessed" else "village"
