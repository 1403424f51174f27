"""A mistake, in any kind of contest. Each kind has its own list of `kind`s."""

from collections.abc import Container
from dataclasses import dataclass
from typing import Literal

Standing = Literal["mistake", "bluff", "not_established"]
SaidIn = Literal["thought", "speech", "belief", "move"]


@dataclass(frozen=True, slots=True)
class Mistake:
    """What `seat` thinks, says or does in event `seq` goes against the events in `against`."""

    kind: str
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
    # Of two stories in a debate, `known` is the earlier one.
    stated: str = ""
    known: str = ""

    def is_within(self, hidden: Container[int]) -> bool:
        """Whether it repeats words of these events. Two stories may be told in two speeches."""
        earlier = self.against if self.kind == "two_stories" else ()
        return any(seq in hidden for seq in (self.seq, *earlier))
