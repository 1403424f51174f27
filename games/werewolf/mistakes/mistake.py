from typing import Literal, get_args

Contradiction = Literal[
    "changed_role",
    "changed_check",
    "exiles_own_good",
    "elects_own_wolf",
    "exiles_believed_good",
    "elects_believed_wolf",
]
ReadKind = Literal["misremembered", "invented", "wrong_rule", "two_stories"]
Kind = Literal["slip", Contradiction, "invalid_reply", "wasted_move", ReadKind]

KINDS: tuple[Kind, ...] = get_args(Kind)
# The kinds that are not looked for without a reader.
READ_KINDS: tuple[Kind, ...] = get_args(ReadKind)
