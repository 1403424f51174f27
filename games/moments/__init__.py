"""What is worth seeing in a game, found in its log by code. The words for it are elsewhere."""

from games.moments.curve import village_curve
from games.moments.moment import MOMENT_KINDS, Moment, MomentKind

__all__ = ["MOMENT_KINDS", "Moment", "MomentKind", "village_curve"]
