"""What a cover shows. Beyond its title, it tells neither a role nor the winner."""

import hashlib
import json
from dataclasses import astuple, dataclass

from games.werewolf.rules.log import GameLog
from media.word_files import LABELS
from summaries.names import billing
from summaries.story import Story

WIDE = (1280, 720)
SQUARE = (1400, 1400)
THUMBNAIL = (600, 600)  # Inside the MP3, where it is loaded before the first sound.
# Raise it when covers are drawn differently.
_VERSION = 4


@dataclass(frozen=True)
class Design:
    brand: str
    title: str
    # The size of the table, and then who sat at it.
    credits: tuple[str, ...]
    # Chooses the landscape, so that a game keeps its own when its title changes.
    seed: str

    def fingerprint(self, font: str) -> str:
        return hashlib.sha256(json.dumps([_VERSION, font, astuple(self)]).encode()).hexdigest()


def design_of(log: GameLog, story: Story) -> Design:
    table = "bots" if all(player.kind == "bot" for player in log.players) else "players"
    return Design(
        brand=LABELS.say("brand", story.language),
        title=" ".join(story.title.text.split()),
        credits=(LABELS.say(table, story.language, count=len(log.players)), *billing(log)),
        seed=log.fingerprint(),
    )


@dataclass(frozen=True)
class TableDesign:
    """Standings to post. A row has a rank, a name and then four figures."""

    title: str
    subtitle: str
    headings: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    notes: tuple[str, ...]
    seed: str

    def fingerprint(self, font: str) -> str:
        return hashlib.sha256(json.dumps([_VERSION, font, astuple(self)]).encode()).hexdigest()
