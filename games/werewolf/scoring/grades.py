"""Logic or luck in one word: does it reason without fault, and do its reads beat chance?"""

from typing import Literal

from games.werewolf.scoring.pooling import Pooled

Grade = Literal["master", "sound", "guesser", "intuitive", "beginner", "silent"]

# The limits of sound reasoning.
MAX_SLIPS = 0.02
MAX_IMPOSSIBLE = 0.2
MIN_PROOFS_USED = 0.5
# Over many games any edge is significant, and a few points come from merely believing claims.
MIN_EDGE, MASTER_EDGE = 0.1, 0.2


def grade_of(pooled: Pooled) -> Grade | None:
    """None for seats that have no beliefs on record."""
    totals = pooled.totals
    if not totals["snapshots"]:
        return None
    # Saying nothing makes no slips, and must not pass for sound reasoning.
    if totals["answers"] < totals["snapshots"]:
        return "silent"
    sound = (
        totals["slips"] <= MAX_SLIPS * totals["answers"]
        and totals["impossible_snapshots"] <= MAX_IMPOSSIBLE * totals["snapshots"]
        and totals["supported"] >= MIN_PROOFS_USED * totals["provable"]
    )
    edge = pooled.figures["read_edge"]
    if edge is None or edge.value < MIN_EDGE:
        return "guesser" if sound else "beginner"
    if not sound:
        return "intuitive" if edge.low > 0 else "beginner"
    return "master" if edge.low > 0 and edge.value >= MASTER_EDGE else "sound"
