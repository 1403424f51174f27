"""The one table of stages, and the order in which a game goes through them."""

from dataclasses import dataclass
from typing import Literal

Queue = Literal["games", "media"]

# Jobs at once in one worker. Games mostly wait for models; speech takes every core it gets.
CONCURRENCY: dict[Queue, int] = {"games": 64, "media": 1}


@dataclass(frozen=True)
class Stage:
    # A function of (job, work), named by its path so that only a process that runs it loads it.
    function: str
    label: str
    queue: Queue = "games"
    # If it fails, the stages after it still run.
    optional: bool = False


STAGES = {
    "play": Stage("arena.stages.play", "Playing"),
    "story": Stage("arena.stages.story", "Writing the story"),
    "covers": Stage("arena.stages.covers", "Drawing the covers", optional=True),
    "publish": Stage("arena.stages.publish", "Publishing"),
    "voice": Stage("arena.stages.voice", "Voicing", queue="media", optional=True),
}


def plan(*, play: bool = False, produce: bool = False, publish: bool = False) -> list[str]:
    """The stages to run. Audio comes after publishing, so that the page does not wait for it."""
    produce |= publish
    wanted = {
        "play": play,
        "story": produce,
        "covers": produce,
        "publish": publish,
        "voice": produce,
    }
    return [stage for stage, included in wanted.items() if included]
