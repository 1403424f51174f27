"""What a cover shows. Beyond its title, it tells neither a role nor the winner."""

import hashlib
import json
from dataclasses import astuple, dataclass

from games.logs import AnyLog
from media.hosts import host_of
from media.hosts.host import Motif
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
    motif: Motif = "wolf"

    def fingerprint(self, font: str) -> str:
        shown = [self.brand, self.title, self.credits, self.seed]  # The brand implies the motif.
        return hashlib.sha256(json.dumps([_VERSION, font, shown]).encode()).hexdigest()


def design_of(log: AnyLog, story: Story) -> Design:
    host = host_of(log, story.language)
    return Design(
        brand=host.brand(),
        title=" ".join(story.title.text.split()),
        credits=(host.format(), *billing(log)),
        seed=log.fingerprint(),
        motif=host.motif,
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
