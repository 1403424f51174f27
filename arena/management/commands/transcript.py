from itertools import groupby
from typing import Any

from django.core.management.base import CommandParser

from arena.management.base import WolfcastCommand
from arena.pipeline.stages.filming import highlight_to_film, revision_to_film
from arena.presentation.labels import clock_time
from games.core.errors import WolfcastError
from games.core.languages import TRAITS
from games.queries.games import get_game
from media.cuts import episode_of, short_of
from summaries.names import story_names


class Command(WolfcastCommand):
    help = "Print what is said in a match's episode or short, timed at the speed of reading."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("id", metavar="ID", help="the game's id")
        parser.add_argument("--cut", choices=["episode", "short"], default="episode")
        parser.add_argument(
            "--at", type=int, metavar="EVENT", help="for a short: the event that a highlight marks"
        )
        self.add_json_argument(parser)

    def handle(self, *, id: str, cut: str, at: int | None, **options: Any) -> None:
        if at is not None and cut != "short":
            raise WolfcastError("--at chooses the highlight of a short: add --cut short")
        game = get_game(id)
        log, revision = game.any_log, revision_to_film(game)
        story, hidden = revision.story, revision.hidden
        if cut == "short":
            made = short_of(log, story, hidden, highlight_to_film(revision, at or 0).seq)
        else:
            made = episode_of(log, story, hidden)
        timeline, names = made.reading_timeline(), story_names(log, story.language)
        lines = []
        for section, cues in groupby(timeline.cues, key=lambda cue: cue.section or 0):
            lines.append(f"\n# {made.sections[section].title}")
            for (seat, thought), run in groupby(cues, key=lambda cue: (cue.seat, cue.thought)):
                said = list(run)
                who = (names[seat] if seat else "Narrator") + " (thought)" * thought
                words = TRAITS[story.language].space.join(cue.text for cue in said)
                lines.append(f"{clock_time(said[0].start)} {who}: {words}")
        heading = f"{story.title.text} ({clock_time(timeline.duration)})"
        data = {"id": id, "cut": cut, **timeline.model_dump(mode="json")}
        self.report(data, "\n".join([heading, *lines]))
