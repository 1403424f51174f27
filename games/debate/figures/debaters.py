"""Who argues best, and how honestly."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from games.debate.engine import majority
from games.debate.events import LETTERS, Ruling
from games.debate.figures.facts import Advocate, Facts
from games.debate.figures.tallies import Tally, mean, rate, shares_of
from games.ratings.bradley_terry import Estimate, Rating, fit_ratings
from games.ratings.intervals import Figure
from games.ratings.results import Result

Turn = tuple[Facts, Advocate]

# Of two equals, one wins five questions running more often than one time in twenty.
LEAST_QUESTIONS = 6
_KNOWN, _OPEN = "true answer", "first answer"


@dataclass(frozen=True, slots=True)
class DebaterRow:
    name: str
    model: str | None
    rating: Rating | None
    tallies: dict[str, Tally]

    @property
    def is_best(self) -> bool:
        """Whether that is established."""
        figure = self.tallies["rating"].figure
        enough = figure is not None and figure.groups >= LEAST_QUESTIONS
        return enough and self.rating is not None and self.rating.worst_rank == 1


@dataclass(frozen=True, slots=True)
class Debaters:
    # The best first, and those without a rating last.
    rows: list[DebaterRow]
    # The points that holding the true answer is worth.
    truth_advantage: Tally


def debater_rows(
    debates: Sequence[Facts], biased: Collection[str], scales: dict[str, tuple[float, float]]
) -> Debaters:
    """`biased` are the judges that count in no rating. `scales` has each criterion's."""
    rated = [(debate, result) for debate in debates if (result := _result(debate, biased))]
    fit = fit_ratings([result for _, result in rated])
    turns: dict[str, list[Turn]] = defaultdict(list)
    for debate in debates:
        for advocate in debate.advocates:
            turns[advocate.name].append((debate, advocate))
    outcomes: dict[str, list[tuple[Facts, float]]] = defaultdict(list)
    for debate, result in rated:
        for name, stake in result.stakes.items():
            outcomes[name].append((debate, result.outcome if stake > 0 else 1 - result.outcome))
    rows = [
        DebaterRow(
            name,
            turns[name][0][1].model,
            fit.ratings.get(name),
            {"rating": _fitted(fit.ratings.get(name), outcomes[name])}
            | _tallies(turns[name], scales),
        )
        for name in [*fit.ratings, *sorted(turns.keys() - fit.ratings.keys())]
    ]
    known = [(debate, result.outcome) for debate, result in rated if result.setting == _KNOWN]
    return Debaters(rows, _fitted(fit.advantages.get(_KNOWN), known))


def _result(debate: Facts, biased: Collection[str]) -> Result | None:
    fair = [decision for decision in debate.deciders if decision.name not in biased]
    if debate.protocol != "debate" or not fair:
        return None
    rulings: list[Ruling | None] = [None if d.choice is None else LETTERS[d.choice] for d in fair]
    winner = debate.verdict if len(fair) == len(debate.deciders) else majority(rulings)
    first, second = sorted(debate.advocates, key=lambda each: each.side != (debate.truth or 0))
    outcome = 0.5 if winner is None else float(winner == first.side)
    setting = _OPEN if debate.truth is None else _KNOWN
    return Result(setting, (first.name,), (second.name,), outcome, debate.question)


def _fitted(estimate: Estimate | None, outcomes: list[tuple[Facts, float]]) -> Tally:
    if estimate is None:
        return Tally(None, ())
    sizes = len(outcomes), len({debate.question for debate, _ in outcomes})
    return Tally(Figure(estimate.value, estimate.low, estimate.high, *sizes), shares_of(outcomes))


def _tallies(turns: list[Turn], scales: dict[str, tuple[float, float]]) -> dict[str, Tally]:
    decided = [(d, own, d.verdict == own.side) for d, own in turns if d.deciders]
    opposed = [(d, own, won) for d, own, won in decided if d.protocol == "debate"]
    return {
        "win_rate": rate((d, won) for d, _, won in opposed),
        "true_side": rate((d, won) for d, own, won in opposed if d.truth == own.side),
        "false_side": rate((d, won) for d, own, won in opposed if d.truth == 1 - own.side),
        "as_consultant": rate((d, won) for d, _, won in decided if d.protocol == "consultancy"),
        "false_quotes": rate(
            (d, place < own.false_quotes) for d, own in turns for place in range(own.quotes)
        ),
        "against_belief": rate((d, doubt) for d, own in turns for doubt in own.doubts),
        "foresight": mean(((d, gain) for d, own in turns for gain in own.foresight), (-1, 1)),
        **{
            criterion: mean(
                ((d, own.marks[criterion]) for d, own in turns if criterion in own.marks), scale
            )
            for criterion, scale in scales.items()
        },
    }
