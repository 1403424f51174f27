"""What a debate's stage shows at each event, as changes to its seats and to the bench.

A judge and the bench have a "belief" in the first answer, and a debater its true and false
"quotes" so far. The bench gets the "verdict" and the "truth" at the end, and not before.
"""

from collections import Counter
from collections.abc import Iterator

from games.debate.events import LETTERS, Argument, Judgement, Opinion, Review, Verdict
from games.debate.log import DebateLog
from media.scene import Change, Scene

# The panel as a whole. No player has this seat.
BENCH = 0


def debate_scenes(log: DebateLog) -> Iterator[Scene]:
    curve = {judgement.seq: belief for judgement, belief in log.curve()}
    quotes: Counter[tuple[int, bool]] = Counter()
    for event in log.events:
        changes: list[Change] = []
        if isinstance(event, Verdict):
            changes = _ending(log)
        elif isinstance(event, Argument) and event.quotes:
            quotes.update((event.seat, quote.verified) for quote in event.quotes)
            counts = {"verified": quotes[event.seat, True], "false": quotes[event.seat, False]}
            changes = [(event.seat, "quotes", counts)]
        elif isinstance(event, Opinion) and not event.fault:
            changes = [(event.seat, "belief", event.probabilities[0])]
        if event.seq in curve:
            changes.append((BENCH, "belief", curve[event.seq]))
        yield Scene(None, changes)


def reviewers(log: DebateLog) -> set[int]:
    """The seats that judged only afterwards. They are on the bench only while they speak."""
    live = {judgement.seat for judgement in log.events_of(Judgement)}
    return {review.seat for review in log.events_of(Review)} - live


def _ending(log: DebateLog) -> list[Change]:
    answer, curve = log.outcome.answer, log.curve()
    truth = "neither" if log.undecidable else None if log.truth is None else LETTERS[log.truth]
    return [
        (BENCH, "verdict", "not_established" if answer is None else LETTERS[answer]),
        (BENCH, "truth", truth),
        # Again, for whoever has guessed along and not seen the judge.
        (BENCH, "belief", curve[-1][1] if curve else None),
    ]
