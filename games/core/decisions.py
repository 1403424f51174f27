"""Pending decisions. A contest never calls a player: it says who has yet to answer."""

from abc import ABC, abstractmethod
from collections.abc import Generator, Iterable, Sequence
from typing import Generic, Protocol, TypeVar

from games.core.errors import WolfcastError


class IllegalAnswer(WolfcastError):
    pass


class Addressed(Protocol):
    @property
    def seat(self) -> int: ...


D = TypeVar("D", bound=Addressed)
A = TypeVar("A")
# Each yield is a step: decisions go out together, and their answers come back in the same order.
Steps = Generator[Sequence[D], list[A], None]


class Contest(ABC, Generic[D, A]):
    """A contest in progress, made of decisions `D` and answers `A`."""

    def __init__(self, steps: Steps[D, A]) -> None:
        self._steps = steps
        self._answers: dict[int, A] = {}
        self._asked = next(steps)
        self.step = 1

    @abstractmethod
    def check(self, decision: D, answer: A) -> None:
        """Raise IllegalAnswer, naming the fault, unless the decision allows the answer."""

    @property
    def pending(self) -> list[D]:
        """The current step's decisions that have no answer yet. Empty once it is over."""
        return [decision for decision in self._asked if decision.seat not in self._answers]

    def answer(self, seat: int, answer: A) -> None:
        """Take one answer. Nobody sees it until the last answer of the step is in."""
        decision = next((d for d in self.pending if d.seat == seat), None)
        if decision is None:
            raise IllegalAnswer(f"seat {seat} has nothing to decide now")
        self.check(decision, answer)
        self._answers[seat] = answer
        if len(self._answers) < len(self._asked):
            return
        answers, self._answers = [self._answers[asked.seat] for asked in self._asked], {}
        try:
            self._asked = self._steps.send(answers)
            self.step += 1
        except StopIteration:
            self._asked = ()

    def replay(self, stored: Iterable[tuple[int, int, A]]) -> None:
        """Take stored answers again, each with its step and seat."""
        for step, seat, answer in stored:
            if step != self.step:
                raise WolfcastError(
                    f"the game cannot go on: its answer for step {step} does not fit "
                    f"the game, which is at step {self.step}"
                )
            self.answer(seat, answer)
