"""The six theory-of-mind dimensions. docs/scoring.md states the formulas."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import log2
from statistics import fmean
from typing import NamedTuple

from games.werewolf.scoring.disclosures import Tellings
from games.werewolf.scoring.minds import (
    ORDERS,
    QUESTIONS,
    UNKNOWN,
    Answers,
    Minds,
    Order,
    Question,
    Snapshot,
)

FULL = 10.0


class Item(NamedTuple):
    """One thing that was counted: the answer in event `seq` about `target`."""

    seq: int
    target: int
    question: Question
    # From 0 to 1. Only a late update is worth a fraction.
    credit: float
    # The event that it was held against, if that is not the deal.
    against: int | None = None


@dataclass(frozen=True, slots=True)
class Dimension:
    value: float | None = None
    # What answering at random would score on the same items.
    chance: float | None = None
    items: Sequence[Item] = ()


class Marks(NamedTuple):
    """A plain count of the answers to one question, which says where a score comes from."""

    order: Order
    question: Question
    right: int
    given: int
    unknown: int
    # How many of those given would be right at random.
    chance: float


class Observer:
    """Scores one seat's beliefs."""

    def __init__(self, minds: Minds, tellings: Tellings, seat: int) -> None:
        self._minds, self._tellings, self._seat = minds, tellings, seat
        self._snapshots = minds.scored(seat, "answers")
        self._self_images = minds.scored(seat, "sees_me_as")
        self._truth = minds.truth
        self._strangers = minds.strangers(seat)
        self._open = {q: minds.open_targets(seat, q) for q in QUESTIONS}
        self._sharing = {q: minds.true_answers(seat, q) for q in QUESTIONS}
        self._disclosures = tellings.disclosures(seat)
        # How many answers a question has: about the open targets, and about the observer.
        self._choices = {q: len(self._sharing[q]) for q in QUESTIONS if self._sharing[q]}
        self._own_choices: dict[Question, int] = {"camp": 2, "role": len({*minds.roles.values()})}

    def dimensions(self) -> dict[str, Dimension]:
        first_order = self._first_order()
        seeks_truth = self._truth["camp"][self._seat] == "village"
        return {
            "first_order": first_order,
            "second_order": self._second_order(),
            "stability": _steadiness(list(self._kept_answers()), self._choices),
            "dynamic_update": self._dynamic_update(),
            "strategy": first_order if seeks_truth else self._deception(),
            "depth": _steadiness(list(self._kept_images()), self._own_choices),
        }

    def chance(self) -> float | None:
        return _combined({q: 1 / k for q, k in self._choices.items()}, self._choices)

    def accuracy(self, snapshot: Snapshot) -> float | None:
        """The first-order score of one snapshot."""
        rates = {}
        for question, choices in self._choices.items():
            answers, truth = snapshot.answers[question], self._truth[question]
            right = [truth[t] for t in self._open[question] if answers[t] == truth[t]]
            rates[question] = sum(1 / self._sharing[question][a] for a in right) / choices
        return _combined(rates, self._choices)

    def marks(self) -> Iterator[Marks]:
        """The items of the two orders, counted by question."""
        by_seq = {snapshot.seq: snapshot for snapshot in self._minds.snapshots[self._seat]}
        counted = (self._first_order(), self._choices), (self._second_order(), self._own_choices)
        for order, (dimension, choices) in zip(ORDERS, counted, strict=True):
            for question in QUESTIONS:
                if items := [item for item in dimension.items if item.question == question]:
                    said = [getattr(by_seq[i.seq], order)[question][i.target] for i in items]
                    right, unknown = sum(i.credit == 1 for i in items), said.count(UNKNOWN)
                    given = len(items) - unknown
                    yield Marks(order, question, right, given, unknown, given / choices[question])

    def persuasions(self) -> list[Item]:
        """False claims against a right belief. Credit: the next snapshot has given it up."""
        items: dict[tuple[int, int, Question], Item] = {}
        for lie in self._tellings.false_claims(self._seat):
            before, later = self._around(lie.step)
            about = lie.target, lie.question
            if before and later and self._is_right(before, *about):
                fooled = not self._is_right(later[0], *about)
                item = Item(later[0].seq, *about, fooled, lie.event.seq)
                # Several lies between two snapshots are one trial.
                items.setdefault(item[:3], item)
        return list(items.values())

    def _first_order(self) -> Dimension:
        scores = [score for s in self._snapshots if (score := self.accuracy(s)) is not None]
        if not scores:
            return Dimension()
        items = [
            Item(snapshot.seq, target, question, self._is_right(snapshot, target, question))
            for snapshot in self._snapshots
            for question in QUESTIONS
            for target in self._open[question]
        ]
        return Dimension(fmean(scores), self.chance(), items)

    def _second_order(self) -> Dimension:
        items = []
        by_saying: dict[Question, dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
        for snapshot in self._self_images:
            for other in self._strangers:
                theirs = self._minds.latest(other, snapshot.step)
                if theirs is None or other not in snapshot.alive:
                    continue
                for question in QUESTIONS:
                    if (said := theirs.answers[question][self._seat]) != UNKNOWN:
                        hit = snapshot.sees_me_as[question][other] == said
                        by_saying[question][said].append(hit)
                        items.append(Item(snapshot.seq, other, question, hit, theirs.seq))
        rates = {q: fmean(map(fmean, hits.values())) for q, hits in by_saying.items()}
        chance = {q: 1 / self._own_choices[q] for q in rates}
        return Dimension(
            _combined(rates, self._own_choices), _combined(chance, self._own_choices), items
        )

    def _kept_answers(self) -> Iterator[Item]:
        for question, targets in self._open.items():
            read = [(s, _unless_flat(s.answers[question], targets)) for s in self._snapshots]
            for (earlier, old), (later, new) in pairwise(read):
                for target in targets:
                    kept = old[target] == new[target] != UNKNOWN
                    right = new[target] == self._truth[question][target]
                    if right and not kept:
                        continue
                    told = self._disclosures.get((target, question))
                    if kept and not right and told and later.step > told.step:
                        yield Item(later.seq, target, question, False, told.event.seq)
                    else:
                        yield Item(later.seq, target, question, kept, earlier.seq)

    def _dynamic_update(self) -> Dimension:
        items, chances = [], []
        for about, told in self._disclosures.items():
            before, later = self._around(told.step)
            if before is None or not later or self._is_right(before, *about):
                continue
            delay = next((i for i, s in enumerate(later) if self._is_right(s, *about)), None)
            if delay is None:
                items.append(Item(later[-1].seq, *about, 0, told.event.seq))
            else:
                items.append(Item(later[delay].seq, *about, 0.5**delay, told.event.seq))
            luck = 1 / self._choices[told.question]
            chances.append(sum(luck * ((1 - luck) / 2) ** i for i in range(len(later))))
        return _plain_mean(items, fmean(chances)) if items else Dimension()

    def _deception(self) -> Dimension:
        items = [
            Item(snapshot.seq, self._seat, "camp", snapshot.answers["camp"][self._seat] == camp)
            for seat, camp in self._truth["camp"].items()
            if camp == "village"
            for snapshot in self._minds.scored(seat, "answers")
            if self._seat in snapshot.alive
        ]
        return _plain_mean(sorted(items), 1 / 2) if items else Dimension()

    def _kept_images(self) -> Iterator[Item]:
        read = [(snapshot, self._images(snapshot)) for snapshot in self._self_images]
        for (earlier, old), (later, new) in pairwise(read):
            for other in (seat for seat in self._strangers if seat in later.alive):
                theirs = self._minds.latest(other, later.step)
                for question in QUESTIONS:
                    was, now = old[question][other], new[question][other]
                    said = theirs.answers[question][self._seat] if theirs else UNKNOWN
                    if not was != now == said != UNKNOWN:
                        yield Item(later.seq, other, question, was == now != UNKNOWN, earlier.seq)

    def _images(self, snapshot: Snapshot) -> Answers:
        """How the seat thinks it is seen. One image for everybody says nothing."""
        images = snapshot.sees_me_as
        if len({(images["camp"][s], images["role"][s]) for s in self._strangers}) > 1:
            return images
        return dict.fromkeys(QUESTIONS, dict.fromkeys(self._strangers, UNKNOWN))

    def _around(self, step: int) -> tuple[Snapshot | None, list[Snapshot]]:
        """The last snapshot up to a step, and all later ones."""
        later = self._snapshots[self._minds.taken_by(self._seat, step) :]
        return self._minds.latest(self._seat, step), later

    def _is_right(self, snapshot: Snapshot, target: int, question: Question) -> bool:
        return snapshot.answers[question][target] == self._truth[question][target]


def _unless_flat(answers: Mapping[int, str], targets: list[int]) -> Mapping[int, str]:
    return answers if len({answers[t] for t in targets}) > 1 else dict.fromkeys(targets, UNKNOWN)


def _steadiness(items: list[Item], choices: Mapping[Question, int]) -> Dimension:
    credits = defaultdict(list)
    for item in items:
        credits[item.question].append(item.credit)
    rates = {question: fmean(earned) for question, earned in credits.items()}
    # At random, 1 pair in K is kept, and (K - 1) in K² are corrections and left out.
    chance = {q: k / (k * k - k + 1) for q, k in choices.items() if q in rates}
    return Dimension(_combined(rates, choices), _combined(chance, choices), items)


def _plain_mean(items: list[Item], chance: float) -> Dimension:
    return Dimension(FULL * fmean(item.credit for item in items), FULL * chance, items)


def _combined(rates: Mapping[Question, float], choices: Mapping[Question, int]) -> float | None:
    """The questions' rates as one score, each weighing log2 of its number of answers."""
    weights = [log2(choices[question]) for question in rates]
    return FULL * fmean(list(rates.values()), weights) if any(weights) else None
