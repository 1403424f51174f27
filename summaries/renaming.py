"""A game's stories, once a player goes by another name."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from games.models import Game
from summaries.names import is_mere_number
from summaries.queries import built_lines
from summaries.story import Line, Story


def name_pattern(name: str) -> re.Pattern[str]:
    """Not as a part of a longer word or number. Chinese has no spaces to go by."""
    before, after = (name[end].isascii() and name[end].isalnum() for end in (0, -1))
    words = "(?<![a-z0-9])" * before + re.escape(name) + "(?![a-z0-9])" * after
    return re.compile(words, re.IGNORECASE)


def telltale(name: str, built: Iterable[Line]) -> re.Pattern[str] | None:
    """None for a name such as "wolf", which code writes even when nobody has it."""
    pattern = name_pattern(name)
    return (
        None
        if is_mere_number(name) or any(pattern.search(line.text) for line in built)
        else pattern
    )


def hidden_names(game: Game) -> dict[re.Pattern[str], str]:
    """Each that can be told from other words, and what its seat is called now."""
    hidden = game.as_played.players.filter(name_hidden=True).values_list("person__name", "seat")
    return {
        pattern: game.log.player(seat).name
        for name, seat in hidden
        if (pattern := telltale(name, built_lines(game)))
    }


@dataclass(frozen=True)
class Naming:
    """What a seat is called, and the lines that code builds with that."""

    name: str
    built: list[Line]

    @classmethod
    def of(cls, game: Game, seat: int) -> "Naming":
        return cls(game.log.player(seat).name, built_lines(game))


class Renaming:
    def __init__(self, before: Naming, after: Naming) -> None:
        self._old, self._new = telltale(before.name, after.built), after.name
        # Where the name is an ordinary word, only code can tell the two apart: in its own lines.
        pairs = () if self._old else zip(before.built, after.built, strict=False)
        self._rebuilt = {
            old.key: new.text
            for old, new in pairs
            if before.name in old.text and old.events == new.events
        }

    def text(self, text: str) -> str:
        return self._old.sub(lambda _: self._new, text) if self._old else text

    def line(self, line: Line) -> Line:
        return line.model_copy(update={"text": self._rebuilt.get(line.key) or self.text(line.text)})

    def story(self, story: Story) -> Story:
        return story.reworded({line.key: self.line(line) for line in story.lines()})
