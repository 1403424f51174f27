"""What is worth seeing in a game, found in its log by code. The words for it are elsewhere."""

from games.werewolf.moments.claims import Claim
from games.werewolf.moments.course import Course
from games.werewolf.moments.curve import village_curve
from games.werewolf.moments.minds import suspects_at
from games.werewolf.moments.moment import MOMENT_KINDS, Moment, MomentKind
from games.werewolf.moments.mvp import Contribution, short_list
from games.werewolf.moments.patterns import claims_by_patterns
from games.werewolf.moments.ranking import choose_highlights, find_moments

__all__ = [
    "MOMENT_KINDS",
    "Claim",
    "Contribution",
    "Course",
    "Moment",
    "MomentKind",
    "choose_highlights",
    "claims_by_patterns",
    "find_moments",
    "short_list",
    "suspects_at",
    "village_curve",
]
