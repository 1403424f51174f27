from dataclasses import dataclass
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
Standing = Literal["mistake", "bluff", "not_established"]
SaidIn = Literal["thought", "speech", "belief", "move"]

KINDS: tuple[Kind, ...] = get_args(Kind)
# The kinds that are not looked for without a reader.
READ_KINDS: tuple[Kind, ...] = get_args(ReadKind)


@dataclass(frozen=True, slots=True)
class Mistake:
    """What `seat` thinks, says or does in event `seq` goes against the events in `against`."""

    kind: Kind
    seat: int
    seq: int
    # The log's own words. A belief, a move and a stated claim have none.
    quote: str = ""
    # Empty where the seat's card or the rules refute it, or where it cites what never happened.
    against: tuple[int, ...] = ()
    standing: Standing = "mistake"
    said_in: SaidIn = "move"
    # The seat that it is about.
    target: int | None = None
    # For the kinds that are read: the assertion's topic, such as "checked" or "spoke".
    topic: str = ""
    # The role, camp or rule that the seat states, and the role or camp it had said or been told.
    stated: str = ""
    known: str = ""
