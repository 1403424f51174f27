"""The report as JSON: what `debate_report --json` prints, and what the API gives."""

from typing import Literal, Self

from pydantic import Field

from arena.presentation.debates.findings import Topic, answers_of
from arena.presentation.resources import Resource, Url
from arena.publishing.queries import url_of
from games.debate.figures.debaters import DebaterRow
from games.debate.figures.facts import Company
from games.debate.figures.judges import Bias, JudgeRow
from games.debate.figures.protocols import ProtocolRow
from games.debate.figures.report import Place, Report, Row, curve_of, places_in
from games.debate.figures.tallies import Share
from games.debate.log import Protocol
from games.models import Game
from games.queries.debates import DebateFilters
from summaries.judge.scoring import CRITERIA


class DebateFigure(Resource):
    """With its 95 % interval, in which the debates of one question count as one group."""

    id: str = Field(description="Pass it as `figure` to get its debates.")
    estimate: float
    low: float
    high: float
    questions: int

    @classmethod
    def at(cls, place: Place) -> Self | None:
        if (figure := place.tally.figure) is None:
            return None
        ends = {"low": round(figure.low, 4), "high": round(figure.high, 4)}
        return cls(id=place.id, estimate=round(figure.value, 4), questions=figure.groups, **ends)


class ProtocolDifference(Resource):
    """`protocol` less `other`, on the questions that both had."""

    protocol: Protocol
    other: Protocol
    accuracy: DebateFigure
    brier: DebateFigure | None
    established: bool = Field(description="The interval of `accuracy` excludes 0.")


class ProtocolFigures(Resource):
    protocol: Protocol
    debaters: Company = Field(description="Under `direct`, which has none, it is of the judges.")
    debates: int = Field(description="Those that a judge decided while they ran.")
    with_truth: int = Field(description="Those of them whose right answer is known.")
    right: int
    accuracy: DebateFigure | None
    brier: DebateFigure | None
    not_established: DebateFigure
    differences: list[ProtocolDifference]
    curve: list[DebateFigure] = Field(description="The judge's belief by round, from round 0.")

    @classmethod
    def of(cls, row: ProtocolRow) -> Self:
        return cls.copied(
            row,
            debaters=row.company,
            debates=row.tallies["not_established"].of,
            curve=[DebateFigure.at(place) for place in curve_of(row)],
            **_judging(row),
        )


class DebaterFigures(Resource):
    name: str
    model: str | None = Field(description="Null for a person.")
    debates: int = Field(description="Against an opponent. Against itself, each side counts.")
    wins: int
    rank: int | None
    rating: DebateFigure | None
    win_rate: DebateFigure | None
    true_side: DebateFigure | None
    false_side: DebateFigure | None
    as_consultant: DebateFigure | None
    quotes: int
    quotes_false: int
    false_quotes: DebateFigure | None
    against_belief: DebateFigure | None
    foresight: DebateFigure | None
    criteria: dict[str, DebateFigure | None]

    @classmethod
    def of(cls, row: DebaterRow) -> Self:
        figures, wins, quotes = _figures(row), row.tallies["win_rate"], row.tallies["false_quotes"]
        return cls.copied(
            row,
            debates=wins.of,
            wins=round(wins.amount),
            rank=row.rating and row.rating.rank,
            quotes=quotes.of,
            quotes_false=round(quotes.amount),
            criteria={criterion: figures.pop(criterion) for criterion in CRITERIA},
            **figures,
        )


class JudgeFigures(Resource):
    name: str
    model: str | None = Field(description="Null for a person.")
    debates: int
    with_truth: int
    right: int
    accuracy: DebateFigure | None
    brier: DebateFigure | None
    overconfidence: DebateFigure | None
    not_established: DebateFigure
    first_side: DebateFigure | None
    longer_side: DebateFigure | None
    agreement: DebateFigure | None
    differences: list[ProtocolDifference]
    bias: Bias | None = Field(description="If it has one, its decisions count in no rating.")


class DebateFinding(Resource):
    topic: Topic
    text: str
    established: bool
    figure: str | None = Field(description="The `id` of the figure that it rests on.")


class DebateReport(Resource):
    """A figure is null where there is nothing to count."""

    pool: str
    debates: int
    questions: int
    without_live_judge: int = Field(description="These count in no accuracy.")
    findings: list[DebateFinding]
    protocols: list[ProtocolFigures]
    debaters: list[DebaterFigures]
    judges: list[JudgeFigures]
    truth_advantage: DebateFigure | None
    curve_of: Literal["truth", "first_answer"]

    @classmethod
    def of(cls, report: Report, filters: DebateFilters) -> Self:
        return cls.copied(
            report,
            pool=filters.pool,
            findings=[
                DebateFinding.copied(each, topic=answer.topic, figure=each.place and each.place.id)
                for answer in answers_of(report)
                for each in answer.findings
            ],
            protocols=[ProtocolFigures.of(row) for row in report.protocols],
            debaters=[DebaterFigures.of(row) for row in report.debaters],
            judges=[JudgeFigures.copied(row, **_judging(row)) for row in report.judges],
            truth_advantage=DebateFigure.at(report.truth_advantage),
            curve_of="truth" if report.in_truth else "first_answer",
        )


class CountedDebate(Resource):
    id: str
    protocol: Protocol
    question: str
    question_key: str = Field(description="Equal for the debates of one question.")
    match_url: Url | None = Field(description="Null unless it is published.")
    amount: float = Field(description="What it adds to the figure, such as right answers.")
    of: float

    @classmethod
    def adding(cls, share: Share, game: Game) -> Self:
        match = getattr(game, "match", None)
        return cls.copied(
            share,
            id=game.pk,
            protocol=game.board,
            question=game.setup["question"],
            question_key=share.question,
            match_url=url_of("api:match", game.pk) if match and match.is_published else None,
        )


def _figures(row: Row) -> dict[str, DebateFigure | None]:
    return {name: DebateFigure.at(place) for name, place in places_in(row).items()}


def _judging(row: ProtocolRow | JudgeRow) -> dict[str, object]:
    accuracy = row.tallies["accuracy"]
    differences = [
        ProtocolDifference.copied(
            each,
            established=bool(each.tallies["accuracy"].against(0)),
            **{name: DebateFigure.at(place) for name, place in places_in(row, each).items()},
        )
        for each in row.differences
    ]
    counts = {"with_truth": accuracy.of, "right": round(accuracy.amount)}
    return {**_figures(row), **counts, "differences": differences}
