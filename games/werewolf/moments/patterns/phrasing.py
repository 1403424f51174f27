from collections.abc import Mapping
from dataclasses import dataclass

from games.werewolf.rules.roles import GODS, Role
from games.werewolf.vocabulary import ROLE_NAMES

# Tables that state no claims have no knight, and some call their guard one.
_CLAIMED = GODS - {"knight"}
ROLES: Mapping[str, Role] = {
    **{names[role]: role for names in ROLE_NAMES.values() for role in names if role in _CLAIMED},
    **dict.fromkeys(["detective", "預言家", "占い師"], "seer"),
    **dict.fromkeys(["bodyguard", "守衛", "騎士", "狩人"], "guard"),
    **dict.fromkeys(["霊媒師", "霊能者"], "medium"),
    "獵人": "hunter",
}
ROLE = f"(?P<role>{'|'.join(ROLES)})"


@dataclass(frozen=True, slots=True)
class Phrasing:
    """How one language words claims, as regular expressions over a sentence.

    A role is in the group `role`, or else is the seer. A check has the groups `who` and `wolf`.
    """

    roles: tuple[str, ...]
    checks: tuple[str, ...]
    # Roles that are the speaker's own only as the first words of a speech.
    openers: tuple[str, ...] = ()
    # Checks that do not say whose they are. They count straight after a claim of the seer.
    results: tuple[str, ...] = ()
