"""All the figures of a set of debates, each under an id by which its debates can be asked for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from games.debate.figures.debaters import DebaterRow, debater_rows
from games.debate.figures.facts import Facts
from games.debate.figures.judges import JudgeRow, judge_rows
from games.debate.figures.protocols import Difference, ProtocolRow, protocol_rows
from games.debate.figures.tallies import Tally, rate

Row = ProtocolRow | DebaterRow | JudgeRow

# The id of the one figure that every debate counts in.
OF_ALL = "not_established"
_TABLES = {ProtocolRow: "protocol", DebaterRow: "debater", JudgeRow: "judge"}


@dataclass(frozen=True, slots=True)
class Place:
    """Where a figure stands in the report."""

    row: Row | None
    name: str
    tally: Tally
    difference: Difference | None = None
    round: int | None = None

    @property
    def id(self) -> str:
        parts = [_TABLES[type(self.row)], self.row.name] if self.row else []
        if self.difference:
            parts.append(f"{self.difference.protocol}-{self.difference.other}")
        return ":".join([*parts, self.name if self.round is None else f"{self.name}-{self.round}"])


@dataclass(frozen=True)
class Report:
    debates: int
    questions: int
    # Those that no judge decided while they ran.
    without_live_judge: int
    # Whether the curves are of the belief in the truth. If none is known: in the first answer.
    in_truth: bool
    protocols: list[ProtocolRow]
    debaters: list[DebaterRow]
    judges: list[JudgeRow]
    truth_advantage: Place
    of_all: Place

    @cached_property
    def places(self) -> dict[str, Place]:
        rows: list[Row] = [*self.protocols, *self.debaters, *self.judges]
        every = [
            self.of_all,
            self.truth_advantage,
            *(place for row in rows for place in _places(row)),
        ]
        return {place.id: place for place in every}


def report_of(
    debates: Sequence[Facts], scales: dict[str, tuple[float, float]] | None = None
) -> Report:
    """`scales` names the criteria of the debaters' marks, each with its lowest and highest."""
    in_truth = any(debate.truth is not None for debate in debates)
    judges = judge_rows(debates)
    debaters = debater_rows(debates, {judge.name for judge in judges if judge.bias}, scales or {})
    return Report(
        debates=len(debates),
        questions=len({debate.question for debate in debates}),
        without_live_judge=sum(not debate.live for debate in debates),
        in_truth=in_truth,
        protocols=protocol_rows(debates, in_truth),
        debaters=debaters.rows,
        judges=judges,
        truth_advantage=Place(None, "truth_advantage", debaters.truth_advantage),
        of_all=Place(None, OF_ALL, rate((debate, debate.verdict is None) for debate in debates)),
    )


def places_in(row: Row, difference: Difference | None = None) -> dict[str, Place]:
    """The row's own figures, or those of one of its differences."""
    tallies = (difference or row).tallies
    return {name: Place(row, name, tally, difference) for name, tally in tallies.items()}


def curve_of(row: ProtocolRow) -> list[Place]:
    return [Place(row, "belief", tally, round=round) for round, tally in enumerate(row.curve)]


def _places(row: Row) -> Iterator[Place]:
    yield from places_in(row).values()
    if not isinstance(row, DebaterRow):
        for difference in row.differences:
            yield from places_in(row, difference).values()
    if isinstance(row, ProtocolRow):
        yield from curve_of(row)
