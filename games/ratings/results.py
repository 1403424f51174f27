"""What a rating needs to know about a game, and the scale that ratings are on."""

import math
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

AVERAGE = 1500
# On the Elo scale, 400 points are odds of ten to one.
POINTS_PER_LOGIT = 400 / math.log(10)
# A rating from fewer games against others than this is provisional.
SETTLED_GAMES = 30


@dataclass(frozen=True)
class Result:
    # Games in one setting, such as a board, share a term for the first side's advantage.
    setting: str
    # One name for each seat, so a name may repeat, and be on both sides.
    first: tuple[str, ...]
    second: tuple[str, ...]
    # For the first side: 1 is a win, 0.5 a draw and 0 a loss.
    outcome: float
    # Games of one group, such as the debates of one question, are resampled together.
    group: str = ""

    @cached_property
    def stakes(self) -> dict[str, float]:
        """Each name's share of the first side less that of the second, where that is not 0."""
        parts: dict[str, int] = defaultdict(int)
        for name in self.first:
            parts[name] += len(self.second)
        for name in self.second:
            parts[name] -= len(self.first)
        whole = len(self.first) * len(self.second)
        return {name: part / whole for name, part in parts.items() if part}

    @cached_property
    def essence(self) -> tuple[str, tuple[tuple[str, float], ...], float, str]:
        """Equal for games that a fit cannot tell apart."""
        return self.setting, tuple(sorted(self.stakes.items())), self.outcome, self.group


def win_chance(lead: float) -> float:
    """The chance of the side that is this many points ahead."""
    return (1 + math.tanh(lead / POINTS_PER_LOGIT / 2)) / 2
