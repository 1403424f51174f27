"""Logic or luck: hold each belief against what its seat could prove at that moment."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

from games.ratings.intervals import Figure, mean_of
from games.werewolf.rules.roles import camp_of
from games.werewolf.scoring.columns import BIN_EDGES, EDGE_RANGE
from games.werewolf.scoring.deals import Deals, count_deals, is_countable
from games.werewolf.scoring.knowledge import ROLES_OF, Knowledge, knowledge_of
from games.werewolf.scoring.minds import QUESTIONS, UNKNOWN, Minds, Question, Snapshot

CERTAIN = 0.9

Standing = Literal["supported", "contradicted", "not_established", "unanswered"]


class Finding(NamedTuple):
    """The answer in event `seq` about `target`, and how it stands."""

    seq: int
    target: int
    question: Question
    answer: str
    standing: Standing
    right: bool
    # The answer holds in `fitting` of the `deals` that fit what the seat knew.
    fitting: int
    deals: int
    # Whether all those deals agree on the question.
    provable: bool
    # Whether the seat was told the answer at the deal.
    told: bool
    confidence: float | None


class Reasoner:
    def __init__(self, minds: Minds, seat: int) -> None:
        self._minds, self._seat = minds, seat
        self._cards = list(minds.roles.values())
        self._counted: dict[Knowledge, Deals] = {}
        self._snapshots = minds.scored(seat, "answers") if is_countable(self._cards) else []
        self._knowledge = knowledge_of(minds.log, seat) if self._snapshots else {}
        self.findings = [found for snapshot in self._snapshots for found in self._judge(snapshot)]
        # For each impossible snapshot, the answers that it gives too often.
        self.impossible = {
            s.seq: excess for s in self._snapshots if (excess := self._beyond_the_board(s))
        }

    def counts(self) -> dict[str, float]:
        """The seat's part of a row (see `pooling`)."""
        counts: dict[str, float] = defaultdict(int)
        counts["snapshots"] = len(self._snapshots)
        counts["impossible_snapshots"] = len(self.impossible)
        for found in self.findings:
            # Repeating what it was told at the deal earns a wolf nothing. Denying it is a slip.
            if found.told and found.standing != "contradicted":
                continue
            counts["answers"] += found.standing != "unanswered"
            counts["provable"] += found.provable
            counts["supported"] += found.standing == "supported"
            counts["slips"] += found.standing == "contradicted"
            if found.standing != "not_established":
                continue
            share = found.fitting / found.deals
            counts["reads"] += 1
            counts["reads_right"] += found.right
            counts["reads_expected"] += share
            if (confidence := found.confidence) is None:
                continue
            counts["forecasts"] += 1
            counts["brier_sum"] += (confidence - found.right) ** 2
            counts["brier_chance_sum"] += (share - found.right) ** 2
            counts["certain"] += confidence >= CERTAIN
            counts["certain_right"] += confidence >= CERTAIN and found.right
            place = f"bin{bisect_right(BIN_EDGES, confidence)}"
            counts[f"{place}_count"] += 1
            counts[f"{place}_right"] += found.right
            counts[f"{place}_confidence"] += confidence
        return dict(counts)

    def read_edge(self) -> Figure | None:
        """How far the reads beat chance. A read repeated about one seat is one piece of luck."""
        surplus: dict[int, float] = defaultdict(float)
        reads: dict[int, int] = defaultdict(int)
        for found in self.findings:
            if found.standing == "not_established":
                surplus[found.target] += found.right - found.fitting / found.deals
                reads[found.target] += 1
        return mean_of(list(surplus.values()), list(reads.values()), EDGE_RANGE)

    def grounds(self, slip: Finding) -> list[int]:
        """A minimal set of events that rule an answer out. Empty if the deal alone does."""
        known = self._knowledge[slip.seq]
        needed = known.facts
        for fact in reversed([fact for fact in known.facts if fact.seq]):
            rest = tuple(other for other in needed if other is not fact)
            deals = self._deals(Knowledge(known.dead, rest))
            if not deals.where(slip.target, ROLES_OF[slip.answer]):
                needed = rest
        return sorted({fact.seq for fact in needed if fact.seq})

    def _deals(self, known: Knowledge) -> Deals:
        if known not in self._counted:
            constraints = [fact.constraint for fact in known.facts]
            self._counted[known] = count_deals(self._cards, known.dead, constraints)
        return self._counted[known]

    def _judge(self, snapshot: Snapshot) -> Iterator[Finding]:
        deals = self._deals(self._knowledge[snapshot.seq])
        for question in QUESTIONS:
            open_targets = self._minds.open_targets(self._seat, question)
            for target, answer in snapshot.answers[question].items():
                truth = self._minds.truth[question][target]
                provable = deals.where(target, ROLES_OF[truth]) == deals.total
                fitting = deals.where(target, ROLES_OF.get(answer, ()))
                standing: Standing = "supported" if provable else "not_established"
                if not fitting:
                    standing = "unanswered" if answer == UNKNOWN else "contradicted"
                told = provable and target not in open_targets
                confidence = snapshot.confidence[target] if question == "camp" else None
                yield Finding(
                    *(snapshot.seq, target, question, answer, standing, answer == truth),
                    *(fitting, deals.total, provable, told, confidence),
                )

    def _beyond_the_board(self, snapshot: Snapshot) -> list[str]:
        """The roles and camps of which the snapshot needs more cards than there are."""
        own = self._minds.roles[self._seat]
        spare: Counter[str] = Counter([*self._cards, *map(camp_of, self._cards)])
        spare.subtract([own, camp_of(own)])
        mismatched = False
        for target, role in snapshot.answers["role"].items():
            camp = snapshot.answers["camp"][target]
            if role != UNKNOWN:
                implied = "wolves" if ROLES_OF[role] <= ROLES_OF["wolves"] else "village"
                mismatched |= camp not in (UNKNOWN, implied)
                camp = implied
            spare.subtract([role, camp])
        excess = [answer for answer, left in spare.items() if left < 0 and answer != UNKNOWN]
        return [*excess, *["mismatch"] * mismatched]
