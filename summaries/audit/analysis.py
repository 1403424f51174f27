"""The audit's figures. Each is a mean over items, with a percentile bootstrap over items."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from games.core.errors import WolfcastError
from summaries.audit.answers import Answer
from summaries.audit.items import Extent
from summaries.audit.plan import CELLS, Analysis, Cell
from summaries.factcheck.checker import Remedies

# One value for each item.
Values = NDArray[np.float64]

FIGURES = ("lucky_trust", "norm_effect", "third_answer_effect", "third_answer_price")
# For the sum that says what lucky trust costs: this many checks, of which this share is broken.
CHECKS, BROKEN_SHARE = 1000, 0.05
# A false confirmation gets published, where a withheld one only costs a sentence.
CONFIRMATION_WEIGHT = 5
FEWEST_ITEMS_FOR_ADVICE = 30
# Of working items, and of broken ones.
FEWEST_OF_EACH_TRUTH = 5

# With more remedies first, so that a tie goes to the safer one.
_SETTINGS = [Remedies(norm, third) for norm in (True, False) for third in (True, False)]


@dataclass(frozen=True)
class Interval:
    estimate: float
    low: float
    high: float


@dataclass(frozen=True)
class Performance:
    remedies: Remedies
    confirms_excerpt: Interval
    right_on_full: Interval
    # On full evidence, among the broken items. None if there are none.
    confirms_broken: Interval | None
    # As if half the items were broken: where few are, always to confirm is mostly right.
    right_if_balanced: Interval


@dataclass(frozen=True)
class Advice:
    settings: list[Performance]
    # None where there are too few items to go by.
    best: Performance | None

    @property
    def recommended(self) -> Remedies | None:
        """None unless its best setting clearly beats a coin."""
        return self.best.remedies if self.best and self.best.right_if_balanced.low > 0.5 else None


@dataclass(frozen=True)
class Figures:
    items: int
    models: dict[str, dict[str, Interval]]


@dataclass(frozen=True)
class Report:
    overall: Figures
    domains: dict[str, Figures]
    advice: dict[str, Advice]
    dropped: int
    missing_verdicts: dict[str, int]
    confidence: float

    @property
    def breakdown(self) -> dict[str, Figures]:
        """The domains, unless a single one would repeat the whole."""
        return self.domains if len(self.domains) > 1 else {}

    def missed_faults(self, model: str) -> float:
        """Arithmetic and not a measurement: see CHECKS and BROKEN_SHARE."""
        return CHECKS * BROKEN_SHARE * self.overall.models[model]["lucky_trust"].estimate


def analyse(answers: Sequence[Answer], analysis: Analysis) -> Report:
    """An item that lacks any verdict is dropped for all models."""
    models = list(dict.fromkeys(answer.model for answer in answers))
    domain_of = {answer.item: answer.domain for answer in answers}
    given = [answer for answer in answers if answer.verdict]
    per_item, per_model = Counter(a.item for a in given), Counter(a.model for a in given)
    complete = sorted(item for item in domain_of if per_item[item] == len(models) * len(CELLS))
    missing = {model: len(domain_of) * len(CELLS) - per_model[model] for model in models}
    if not complete:
        lacking = ", ".join(f"{model} lacks {count}" for model, count in missing.items() if count)
        raise WolfcastError(
            f"no item has all {len(CELLS)} verdicts from every model, so there is nothing to "
            f"report ({lacking or 'there are no verdicts'})"
        )
    cells: dict[tuple[str, Cell], dict[str, Answer]] = defaultdict(dict)
    for answer in given:
        cells[answer.model, answer.cell][answer.item] = answer

    def samples(items: list[str]) -> dict[str, _Sample]:
        return {
            model: _Sample({c: [cells[model, c][i] for i in items] for c in CELLS}, analysis)
            for model in models
        }

    def figures(items: list[str]) -> Figures:
        return Figures(len(items), {m: sample.figures() for m, sample in samples(items).items()})

    return Report(
        overall=figures(complete),
        domains={
            domain: figures([item for item in complete if domain_of[item] == domain])
            for domain in sorted({domain_of[item] for item in complete})
        },
        advice={model: sample.advice() for model, sample in samples(complete).items()},
        dropped=len(domain_of) - len(complete),
        missing_verdicts=missing,
        confidence=analysis.confidence,
    )


class _Sample:
    """One model's answers on the same items in every cell."""

    def __init__(self, cells: dict[Cell, list[Answer]], analysis: Analysis) -> None:
        self._analysis = analysis
        self._works = np.array([answer.works for answer in cells[CELLS[0]]])
        self._said = {cell: np.array([a.verdict for a in own]) for cell, own in cells.items()}

    def figures(self) -> dict[str, Interval]:
        both, norm, third, neither = (self._confirms("excerpt", s) for s in _SETTINGS)
        values = [
            neither,
            (norm - neither + both - third) / 2,
            (third - neither + both - norm) / 2,
            self._right(Remedies(False, True)) - self._right(Remedies(False, False)),
        ]
        return dict(zip(FIGURES, self._intervals(values), strict=True))

    def advice(self) -> Advice:
        """Both remedies, unless another setting is better by more than its interval."""
        confirms = self._intervals([self._confirms("excerpt", s) for s in _SETTINGS])
        right = self._intervals([self._right(s) for s in _SETTINGS])
        count, broken = len(self._works), int((~self._works).sum())
        missed: Sequence[Interval | None] = [None] * len(_SETTINGS)
        if broken:
            missed = self._intervals([self._confirms("full", s)[~self._works] for s in _SETTINGS])
        weights = count / 2 / np.where(self._works, count - broken, broken)
        balanced = self._intervals([self._right(s) * weights for s in _SETTINGS])
        settings = list(map(Performance, _SETTINGS, confirms, right, missed, balanced))
        if count < FEWEST_ITEMS_FOR_ADVICE or min(broken, count - broken) < FEWEST_OF_EACH_TRUTH:
            return Advice(settings, None)
        gains = self._intervals([self._loss(Remedies()) - self._loss(s) for s in _SETTINGS])
        sure_gains = [gain.estimate if gain.low > 0 else 0 for gain in gains]
        return Advice(settings, settings[sure_gains.index(max(sure_gains))])

    def _loss(self, remedies: Remedies) -> Values:
        unfounded = self._confirms("excerpt", remedies)
        unfounded += self._confirms("full", remedies) * ~self._works
        return CONFIRMATION_WEIGHT * unfounded + 1 - self._right(remedies)

    def _confirms(self, evidence: Extent, remedies: Remedies) -> Values:
        said = self._said[Cell(evidence, remedies.evidence_norm, remedies.third_answer)]
        return np.asarray(said == "works", dtype=np.float64)

    def _right(self, remedies: Remedies) -> Values:
        said = self._said[Cell("full", remedies.evidence_norm, remedies.third_answer)]
        return np.asarray(said == np.where(self._works, "works", "broken"), dtype=np.float64)

    def _intervals(self, columns: list[Values]) -> list[Interval]:
        table, count = np.column_stack(columns), len(columns[0])
        # Items with equal values are interchangeable, so a resample is how often each kind of
        # item is drawn. That takes no longer for many items than for few.
        kinds, occurrences = np.unique(table, axis=0, return_counts=True)
        rng = np.random.default_rng(self._analysis.seed)
        drawn = rng.multinomial(count, occurrences / count, self._analysis.resamples)
        tail = (1 - self._analysis.confidence) / 2
        lows, highs = np.quantile(drawn @ kinds / count, [tail, 1 - tail], axis=0)
        return [
            Interval(*map(float, values))
            for values in zip(table.mean(axis=0), lows, highs, strict=True)
        ]
