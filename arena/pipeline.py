"""The one table of stages, and the order in which a game goes through them."""

from dataclasses import dataclass
from typing import Literal

Queue = Literal["games", "media", "video"]

# Jobs at once in one worker. Games mostly wait for models; speech takes every core it gets.
CONCURRENCY: dict[Queue, int] = {"games": 64, "media": 1, "video": 1}


@dataclass(frozen=True)
class Stage:
    # A function of (job, work), named by its path so that only a process that runs it loads it.
    function: str
    label: str
    queue: Queue = "games"
    # If it fails or pauses, the stages after it still run.
    optional: bool = False


STAGES = {
    "play": Stage("arena.stages.playing.play", "Playing"),
    "score": Stage("arena.stages.scores.score", "Scoring", optional=True),
    "story": Stage("arena.stages.production.story", "Writing the story"),
    "check": Stage("arena.stages.editing.check", "Checking the facts", optional=True),
    "covers": Stage("arena.stages.production.covers", "Drawing the covers", optional=True),
    "publish": Stage("arena.stages.production.publish", "Publishing"),
    "judge": Stage("arena.stages.judging.judge", "Judging the debate", optional=True),
    "voice": Stage("arena.stages.production.voice", "Voicing", queue="media", optional=True),
    "video": Stage("arena.stages.video.video", "Rendering the video", queue="video"),
    "highlights": Stage("arena.stages.video.highlights", "Rendering the highlights", queue="video"),
    "release": Stage("arena.stages.production.release", "Publishing on schedule"),
    # These work on something other than one game.
    "rate": Stage("arena.stages.ratings.rate", "Fitting the ratings"),
    "tournament": Stage("arena.stages.ratings.tournament", "Playing the tournament"),
    "rewrite": Stage("arena.stages.editing.rewrite", "Writing a part again"),
    "try": Stage("arena.stages.editing.try_model", "Trying a model"),
    "estimate": Stage("arena.stages.editing.estimate", "Estimating the cost"),
    "webhook": Stage("arena.stages.webhooks.deliver", "Delivering a webhook"),
    "evolve": Stage("arena.stages.evolving.evolve", "Evolving a playbook"),
    "audit": Stage("arena.stages.judging.audit", "Auditing the checkers"),
}


def plan(*, play: bool = False, produce: bool = False, publish: bool = False) -> list[str]:
    """The stages to run. The slow ones follow publishing, so that the page does not wait."""
    produce |= publish
    wanted = {
        "play": play,
        "score": True,
        "story": produce,
        "covers": produce,
        "publish": publish,
        "judge": produce,
        "voice": produce,
    }
    return [stage for stage, included in wanted.items() if included]
