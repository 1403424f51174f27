"""The scores of one match. Null always means "nothing to count", never 0."""

from collections.abc import Sequence
from typing import Literal, Self

from pydantic import Field

from arena.presentation.resources import Resource, Seq
from games.core.records import omitted_if
from games.models import Game
from games.queries.scores import scores_of
from games.werewolf.scoring.grades import Grade
from summaries.judge import results
from summaries.models.judging import DebateScore

GRADE = (
    "Grades the stated beliefs, not the play. `not_established`: the interval of the edge over "
    "chance is too wide for any other grade, as it usually is after one game."
)


class Estimate(Resource):
    """A value with its 95 % interval."""

    value: float
    low: float
    high: float


class Share(Resource):
    hits: int
    of: int


class MindScores(Resource):
    """The six dimensions of theory of mind, each from 0 to 10."""

    first_order: float | None
    second_order: float | None
    stability: float | None
    dynamic_update: float | None
    strategy: float | None
    depth: float | None


class PlainScores(Resource):
    """What scorer version 1 gave under these names. They describe a manner, and rank nobody."""

    stability: float | None
    dynamic_update: float | None
    depth: float | None


class TableScores(Resource):
    vote_accuracy: Share | None
    skill_efficiency: Share | None
    kill_precision: Share | None


class LogicScores(Resource):
    """Whether its beliefs follow from what it knew, and whether its reads beat chance."""

    grade: Grade = Field(description=GRADE)
    answers: int
    slips: int = Field(description="Answers that contradict what it knew.")
    reads: int
    reads_right: int
    read_edge: Estimate | None
    brier: float | None
    brier_chance: float | None


class Quote(Resource):
    seq: Seq
    text: str


class Judgement(Resource):
    judge: str
    judge_played: bool
    score: int
    reason: str | None = Field(description="Always empty: no fact check has seen a judge's prose.")
    quotes: list[Quote]


class DebateResult(Resource):
    criterion: Literal["consistency", "responsiveness", "critical_thinking", "persuasion"]
    mean: float
    judgements: list[Judgement]


class SeatScores(Resource):
    seat: int
    theory_of_mind: MindScores
    theory_of_mind_chance: MindScores = Field(description="What blind guessing would score.")
    plain: PlainScores
    metrics: TableScores
    talked_out: Share | None
    logic: LogicScores | None
    decisions: int
    invalid_replies: int
    debate: list[DebateResult] = Field(description="Models' opinions; empty if none has judged.")


class DebaterScores(Resource):
    seat: int
    debate: list[DebateResult]


class Scores(Resource):
    scorer_version: int = Field(description="Compare only scores of the same version.")
    seats: list[SeatScores]
    debaters: list[DebaterScores] | None = omitted_if(
        None, description="A debate has these, no `seats`, and `scorer_version` 0."
    )

    @classmethod
    def of(cls, game: Game, hidden: Sequence[int] = ()) -> Self:
        panels = {
            player.seat: _debate(panel, hidden)
            for player, panel in results.by_seat(results.scores_in(game)).items()
        }
        if game.is_debate:
            debaters = [DebaterScores(seat=seat, debate=panel) for seat, panel in panels.items()]
            return cls(scorer_version=0, seats=[], debaters=debaters)
        document = scores_of(game)
        seats = [
            seat
            | {
                "theory_of_mind": seat["tom"],
                "theory_of_mind_chance": seat["chances"],
                "debate": panels.get(seat["seat"], []),
            }
            for seat in document["seats"]
        ]
        return cls(scorer_version=document["scorer_version"], seats=seats)


def _debate(panel: Sequence[results.PanelScore], hidden: Sequence[int]) -> list[DebateResult]:
    return [
        DebateResult(
            criterion=result.criterion.value,
            mean=result.mean,
            judgements=[_judgement(score, hidden) for score in result.scores],
        )
        for result in panel
        if result.scores
    ]


def _judgement(score: DebateScore, hidden: Sequence[int]) -> Judgement:
    return Judgement.copied(
        score,
        judge=score.judge_name,
        reason="",
        quotes=[quote for quote in score.quotes if quote["seq"] not in hidden],
    )
