"""What a cover shows. Like its title, it gives the match's best moment away."""

import hashlib
import json
from dataclasses import astuple, dataclass

from games.logs import AnyLog
from media.covers.poster import Poster, poster_of
from media.hosts import host_of
from media.hosts.host import Motif
from summaries.names import billing
from summaries.story import Story
from summaries.tags import moment_label

WIDE = (1280, 720)
SQUARE = (1400, 1400)
THUMBNAIL = (600, 600)  # Inside the MP3, where it is loaded before the first sound.
# Raise it when covers are drawn differently.
_VERSION = 5


@dataclass(frozen=True)
class Design:
    brand: str
    title: str
    # The size of the table, and then who sat at it.
    credits: tuple[str, ...]
    # Chooses the landscape, so that a game keeps its own when its title changes.
    seed: str
    motif: Motif = "wolf"
    # A match's. Its figures take the motif's place, under the name of their moment.
    poster: Poster | None = None
    moment: str = ""

    def fingerprint(self, font: str) -> str:
        poster = self.poster and self.poster.model_dump_json()
        # The brand implies the motif.
        shown = [self.brand, self.title, self.credits, self.seed, poster]
        return hashlib.sha256(json.dumps([_VERSION, font, shown]).encode()).hexdigest()


def design_of(log: AnyLog, story: Story) -> Design:
    host, poster = host_of(log, story.language), poster_of(log, story)
    return Design(
        brand=host.brand(),
        title=" ".join(story.title.text.split()),
        credits=(host.format(), *billing(log)),
        seed=log.fingerprint(),
        motif=host.motif,
        poster=poster,
        moment=moment_label(poster.moment, story.language) if poster.moment else "",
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
