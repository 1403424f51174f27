"""What the script, the chapters, the captions and the covers ask about a kind of contest."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from games.core.languages import Language
from media.timeline import QuoteCheck
from summaries.story import Story

Sound = Literal["night", "dawn", "vote", "finale"]
Motif = Literal["wolf", "scales"]


@dataclass(frozen=True)
class Setting:
    """A part of a replay, such as a night or a round, and the words that announce it."""

    round: int
    phase: str
    title: str
    words: str
    sound: Sound | None = None


@dataclass(frozen=True)
class Telling:
    """The narrator's words on an event, and then the player's, in pieces cut at their quotes."""

    narration: str
    sound: Sound | None = None
    seat: int | None = None
    pieces: Sequence[tuple[str, QuoteCheck | None]] = ()
    # What the narrator says in the place of all this, if the player says nothing.
    silence: str = ""
    afterword: str = ""


class Host(ABC):
    """Presents one game in one language. Events are named by their numbers."""

    motif: Motif
    language: Language

    @abstractmethod
    def setting(self, seq: int) -> Setting: ...

    @abstractmethod
    def tell(self, seq: int) -> Telling:
        """Asked once for each event, in order."""

    @abstractmethod
    def welcome(self) -> str: ...

    @abstractmethod
    def introduction(self, story: Story) -> list[str]:
        """What is said between the welcome and the disclosure."""

    @abstractmethod
    def closing(self, story: Story) -> list[str]: ...

    @abstractmethod
    def speaker(self, seat: int) -> tuple[str, str]:
        """A seat's place and its player's name, either of which may be empty."""

    @abstractmethod
    def brand(self) -> str: ...

    @abstractmethod
    def format(self) -> str:
        """A few words for a cover, such as the size of the table."""

    def chapter(self, seq: int) -> str:
        return self.setting(seq).title
