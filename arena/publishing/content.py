"""All that an editor can change about a match."""

from games.core.records import Record, Text
from summaries.story import Story


class Content(Record):
    story: Story
    hidden: frozenset[int] = frozenset()
    evidence_released: bool = False
    voices: dict[int, str] = {}
    dropped_tags: frozenset[str] = frozenset()
    own_tags: tuple[Text, ...] = ()
    cover_id: int | None = None
    # See `identities.py`.
    line_ids: dict[str, dict[str, str]] = {}

    def says_the_same(self, other: "Content") -> bool:
        return self.model_copy(update={"line_ids": other.line_ids}) == other

    def sounds_like(self, other: "Content") -> bool:
        """Whether one recording serves both. The file carries the cover too."""
        return self._spoken() == other._spoken()

    def _spoken(self) -> tuple[object, ...]:
        mvp = self.story.mvp and (self.story.mvp.seat, self.story.mvp.reason.text)
        return self.story.title.text, mvp, self.hidden, self.voices, self.cover_id
