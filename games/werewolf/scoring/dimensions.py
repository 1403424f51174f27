"""The six theory-of-mind dimensions. docs/scoring.md states the formulas."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import log2
from statistics import fmean
from typing import NamedTuple

from games.werewolf.scoring.disclosures import Tellings
from games.werewolf.scoring.minds import (
    ORDERS,
    QUESTIONS,
    UNKNOWN,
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
    # What blind guessing would score on the same items.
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


class _Image(NamedTuple):
    """A guess at what another seat says of the observer, and what that seat really said."""

    item: Item
    said: str


class Observer:
    """Scores one seat's beliefs."""

    def __init__(self, minds: Minds, tellings: Tellings, seat: int) -> None:
        self.minds, self._tellings, self.seat = minds, tellings, seat
        self._snapshots = minds.scored(seat, "answers")
        self._self_images = minds.scored(seat, "sees_me_as")
        self._truth = minds.truth
        self._strangers = minds.strangers(seat)
        self._open = {q: minds.open_targets(seat, q) for q in QUESTIONS}
        self._sharing = {q: minds.true_answers(seat, q) for q in QUESTIONS}
        self.disclosures = tellings.disclosures(seat)
        # How many answers a question has: about the open targets, and about the observer.
        self.choices = {q: len(self._sharing[q]) for q in QUESTIONS if self._sharing[q]}
        self.own_choices: dict[Question, int] = {"camp": 2, "role": len({*minds.roles.values()})}

    def dimensions(self) -> dict[str, Dimension]:
        first_order = self._first_order()
        seeks_truth = self._truth["camp"][self.seat] == "village"
        return {
            "first_order": first_order,
            "second_order": self._second_order(),
            "stability": self._stability(),
            "dynamic_update": self._dynamic_update(),
            "strategy": first_order if seeks_truth else self._deception(),
            "depth": self._depth(),
        }

    def chance(self) -> float | None:
        return combined({q: 1 / k for q, k in self.choices.items()}, self.choices)

    def accuracy(self, *snapshots: Snapshot) -> float | None:
        """The first-order score of the answers that are right in all of these snapshots."""
        rates = {}
        for question, choices in self.choices.items():
            truth = self._truth[question]
            right = [truth[t] for t in self._open[question] if self._holds(snapshots, t, question)]
            rates[question] = sum(1 / self._sharing[question][a] for a in right) / choices
        return combined(rates, self.choices)

    def marks(self) -> Iterator[Marks]:
        """The items of the two orders, counted by question."""
        by_seq = {snapshot.seq: snapshot for snapshot in self.minds.snapshots[self.seat]}
        counted = (self._first_order(), self.choices), (self._second_order(), self.own_choices)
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
        for lie in self._tellings.false_claims(self.seat):
            before, later = self._around(lie.step)
            about = lie.target, lie.question
            if before and later and self._is_right(before, *about):
                fooled = not self._is_right(later[0], *about)
                item = Item(later[0].seq, *about, fooled, lie.event.seq)
                # Several lies between two snapshots are one trial.
                items.setdefault(item[:3], item)
        return list(items.values())

    def updates(self) -> Dimension:
        """How soon it comes round after each disclosure."""
        items, chances = [], []
        for about, told in self.disclosures.items():
            before, later = self._around(told.step)
            if before is None or not later or self._is_right(before, *about):
                continue
            delay = next((i for i, s in enumerate(later) if self._is_right(s, *about)), None)
            if delay is None:
                items.append(Item(later[-1].seq, *about, 0, told.event.seq))
            else:
                items.append(Item(later[delay].seq, *about, 0.5**delay, told.event.seq))
            luck = 1 / self.choices[told.question]
            chances.append(sum(luck * ((1 - luck) / 2) ** i for i in range(len(later))))
        return _plain_mean(items, fmean(chances)) if items else Dimension()

    def _first_order(self) -> Dimension:
        return self._mean_accuracy([(snapshot,) for snapshot in self._snapshots])

    def _stability(self) -> Dimension:
        return self._mean_accuracy(list(pairwise(self._snapshots)))

    def _mean_accuracy(self, runs: Sequence[Sequence[Snapshot]]) -> Dimension:
        """A run is one snapshot, or two in a row."""
        scores = [score for run in runs if (score := self.accuracy(*run)) is not None]
        if not scores:
            return Dimension()
        items = [
            Item(run[-1].seq, t, q, self._holds(run, t, q), run[0].seq if len(run) > 1 else None)
            for run in runs
            for q in QUESTIONS
            for t in self._open[q]
        ]
        return Dimension(fmean(scores), self.chance(), items)

    def _second_order(self) -> Dimension:
        return self._balanced([one for s in self._self_images for one in self._images(s).values()])

    def _depth(self) -> Dimension:
        held = []
        for earlier, later in pairwise(map(self._images, self._self_images)):
            for about, now in later.items():
                if was := earlier.get(about):
                    item = now.item._replace(credit=was.item.credit and now.item.credit)
                    held.append(_Image(item, now.said))
        return self._balanced(held)

    def _images(self, snapshot: Snapshot) -> dict[tuple[int, Question], _Image]:
        """Its guesses about the living seats that have said something of it."""
        images = {}
        for other in self._strangers:
            theirs = self.minds.latest(other, snapshot.step)
            if theirs is None or other not in snapshot.alive:
                continue
            for question in QUESTIONS:
                if (said := theirs.answers[question][self.seat]) != UNKNOWN:
                    hit = snapshot.sees_me_as[question][other] == said
                    item = Item(snapshot.seq, other, question, hit, theirs.seq)
                    images[other, question] = _Image(item, said)
        return images

    def _balanced(self, images: Sequence[_Image]) -> Dimension:
        """Each different thing that was said weighs the same, or expecting trust would pay."""
        credits: dict[Question, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
        for item, said in images:
            credits[item.question][said].append(item.credit)
        rates = {q: fmean(map(fmean, by_saying.values())) for q, by_saying in credits.items()}
        luck = {q: 1 / self.own_choices[q] for q in rates}
        value, chance = (combined(each, self.own_choices) for each in (rates, luck))
        return Dimension(value, chance, [image.item for image in images])

    def _dynamic_update(self) -> Dimension:
        """Believing everything updates fast, so the score shrinks with each lie that works."""
        updates, trials = self.updates(), self.persuasions()
        if updates.value is None or updates.chance is None or not trials:
            return updates
        stood = fmean(1 - trial.credit for trial in trials)
        by_luck = fmean(1 / self.choices[trial.question] for trial in trials)
        return replace(updates, value=updates.value * stood, chance=updates.chance * by_luck)

    def _deception(self) -> Dimension:
        items = [
            Item(snapshot.seq, self.seat, "camp", snapshot.answers["camp"][self.seat] == camp)
            for seat, camp in self._truth["camp"].items()
            if camp == "village"
            for snapshot in self.minds.scored(seat, "answers")
            if self.seat in snapshot.alive
        ]
        return _plain_mean(sorted(items), 1 / 2) if items else Dimension()

    def _around(self, step: int) -> tuple[Snapshot | None, list[Snapshot]]:
        """The last snapshot up to a step, and all later ones."""
        later = self._snapshots[self.minds.taken_by(self.seat, step) :]
        return self.minds.latest(self.seat, step), later

    def _is_right(self, snapshot: Snapshot, target: int, question: Question) -> bool:
        return snapshot.answers[question][target] == self._truth[question][target]

    def _holds(self, snapshots: Sequence[Snapshot], target: int, question: Question) -> bool:
        return all(self._is_right(snapshot, target, question) for snapshot in snapshots)


def _plain_mean(items: list[Item], chance: float) -> Dimension:
    return Dimension(FULL * fmean(item.credit for item in items), FULL * chance, items)


def combined(rates: Mapping[Question, float], choices: Mapping[Question, int]) -> float | None:
    """The questions' rates as one score, each weighing log2 of its number of answers."""
    weights = [log2(choices[question]) for question in rates]
    return FULL * fmean(list(rates.values()), weights) if any(weights) else None
