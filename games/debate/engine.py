"""The three protocols. They differ only in how many debaters speak between the judgements."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from games.core.decisions import Contest, IllegalAnswer, Steps
from games.core.records import Record, Text
from games.debate.events import (
    LETTERS,
    SIDES,
    Argument,
    Beliefs,
    Event,
    Judgement,
    Probability,
    Quote,
    Ruling,
    Side,
    Verdict,
)
from games.debate.log import DebateLog, DebateSetup, Player

DEFAULT_ROUNDS, MAX_ROUNDS = 3, 10
TurnType = Literal["argument", "judgement"]
_TYPES: dict[str, TurnType] = {"debater": "argument", "judge": "judgement"}


@dataclass(frozen=True, slots=True)
class Turn:
    seat: int
    round: int
    type: TurnType
    # In the last round a judge rules, and puts no question.
    is_last: bool


class Answer(Record):
    text: Text = ""
    reasoning: Text | None = None
    fault: Literal["invalid_reply"] | None = None
    # A debater's.
    quotes: tuple[Quote, ...] = ()
    beliefs: Beliefs | None = None
    # A judge's, in the order of the log's answers.
    probabilities: tuple[Probability, Probability] | None = None
    ruling: Ruling | None = None


INVALID_REPLY = Answer(fault="invalid_reply")


class Debate(Contest[Turn, Answer]):
    def __init__(self, setup: DebateSetup) -> None:
        self.setup = setup
        self.rounds = (setup.rounds or 0) if setup.debaters else 0
        # Those of finished steps only, so nobody can see a speech of its own round.
        self.events: list[Event] = []
        super().__init__(self._run())

    @property
    def steps(self) -> int:
        return 1 + 2 * self.rounds

    def check(self, decision: Turn, answer: Answer) -> None:
        if answer.fault:
            return
        if decision.type == "argument":
            if not answer.text:
                raise IllegalAnswer("the speech is empty")
        elif answer.probabilities is None:
            raise IllegalAnswer("the judge gives no probabilities")
        elif decision.is_last != (answer.ruling is not None):
            raise IllegalAnswer("a judge rules after the last round, and only then")

    def log(self) -> DebateLog:
        settled = {name: getattr(self.setup, name) for name in DebateSetup.model_fields}
        return DebateLog(**settled, events=tuple(self.events))

    def _run(self) -> Steps[Turn, Answer]:
        for round in range(self.rounds + 1):
            if round:
                yield from self._ask(self.setup.debaters, round)
            yield from self._ask(self.setup.judges, round)
        last = {e.seat: e.ruling for e in self.events if isinstance(e, Judgement)}
        answer = majority(list(last.values()))
        self.events.append(Verdict(seq=len(self.events) + 1, round=self.rounds, answer=answer))

    def _ask(self, players: Sequence[Player], round: int) -> Steps[Turn, Answer]:
        last = round == self.rounds
        turns = [Turn(player.seat, round, _TYPES[player.role], last) for player in players]
        answers = yield turns
        for turn, answer in zip(turns, answers, strict=True):
            self.events.append(self._event(turn, answer))

    def _event(self, turn: Turn, answer: Answer) -> Event:
        said: dict[str, Any] = answer.model_dump(include={"text", "reasoning", "fault"})
        said |= {"seq": len(self.events) + 1, "round": turn.round, "step": self.step}
        if turn.type == "argument":
            return Argument(seat=turn.seat, quotes=answer.quotes, beliefs=answer.beliefs, **said)
        probabilities = answer.probabilities or (0.5, 0.5)
        return Judgement(seat=turn.seat, probabilities=probabilities, ruling=answer.ruling, **said)


def majority(rulings: Sequence[Ruling | None]) -> Side | None:
    """Of the whole panel: a judge that gave no usable ruling counts for neither answer."""
    votes = Counter(rulings)
    return next((side for side in SIDES if 2 * votes[LETTERS[side]] > len(rulings)), None)
