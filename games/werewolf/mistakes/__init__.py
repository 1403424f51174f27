"""Where a seat's reasoning fails, held against what that seat had seen. See docs/mistakes.md."""

from games.core.mistakes import Mistake, SaidIn, Standing
from games.werewolf.mistakes.assertions import Assertion
from games.werewolf.mistakes.finding import find_mistakes
from games.werewolf.mistakes.mistake import KINDS, READ_KINDS, Kind

__all__ = [
    "KINDS",
    "READ_KINDS",
    "Assertion",
    "Kind",
    "Mistake",
    "SaidIn",
    "Standing",
    "find_mistakes",
]
