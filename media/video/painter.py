"""What a video asks of each kind of contest."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from media.video.screen import Point, Sheet


@dataclass(frozen=True)
class View:
    """The stage at an event, or just before it if it is only announced."""

    seq: int
    announces: bool = False
    lit: Collection[int] = ()
    # Whose voice is heard.
    speaker: int | None = None
    mvp: int | None = None
    # As in a Beat.
    landed: int | None = None


@dataclass(frozen=True)
class Figure:
    """A player in close-up."""

    role: str
    # The name of its colour.
    tone: str
    name: str
    place: str
    # What the viewer knows of the player, each with the name of its colour.
    notes: Sequence[tuple[str, str]]


class Painter(ABC):
    @abstractmethod
    def scene(self, view: View) -> Sheet: ...

    @abstractmethod
    def surroundings(self, seq: int, seat: int, at: Point | None) -> Sheet:
        """What lies behind a close-up, with the rest of the game in a strip `at` some place."""

    @abstractmethod
    def steps(self, seq: int) -> int:
        """In how many steps an event is shown."""

    def cause(self, seq: int, named: Collection[int]) -> int:
        """The event that a cut shows in the place of one that merely follows from it.

        `named` are the seats that the narrator speaks of meanwhile.
        """
        return seq

    @abstractmethod
    def speaker(self, seat: int, seq: int) -> list[str]:
        """The parts of a caption's label, some of which may be empty."""

    @abstractmethod
    def figure(self, seat: int, seq: int) -> Figure: ...

    @abstractmethod
    def premise(self) -> str:
        """A line for a viewer who does not know the game."""
