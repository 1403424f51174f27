"""Logic or luck in one word: did its beliefs keep to the proofs, and do its reads beat chance?"""

from typing import Literal

from games.werewolf.scoring.pooling import Pooled

Grade = Literal["master", "sound", "guesser", "intuitive", "beginner", "silent", "not_established"]

# The limits of careful beliefs. They are held against the record, and predict nothing.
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
    # Saying nothing makes no slips, and must not pass for care.
    if totals["answers"] < totals["snapshots"]:
        return "silent"
    careful = (
        totals["slips"] <= MAX_SLIPS * totals["answers"]
        and totals["impossible_snapshots"] <= MAX_IMPOSSIBLE * totals["snapshots"]
        and totals["supported"] >= MIN_PROOFS_USED * totals["provable"]
    )
    edge = pooled.figures["read_edge"]
    if edge is None or edge.low < MIN_EDGE <= edge.high:
        return "not_established"
    if edge.high < MIN_EDGE:
        return "guesser" if careful else "beginner"
    if not careful:
        return "intuitive"
    return "master" if edge.low >= MASTER_EDGE else "sound"
