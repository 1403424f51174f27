from typing import Any

from django.core.management.base import CommandParser
from django.template.defaultfilters import pluralize

from arena.management.base import WolfcastCommand
from arena.pipeline.jobs.refitting import standings_changed
from arena.publishing.actions import touch_match
from games.actions.scoring import score_game
from games.queries.games import get_game
from games.queries.scores import games_to_score
from games.werewolf.scoring.columns import SCORER_VERSION
from summaries.actions.reading import store_mistakes


class Command(WolfcastCommand):
    help = "Score every finished game again from its log, and store the scores."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--missing",
            action="store_true",
            help="only games without scores of this scorer version, as after an interruption",
        )
        self.add_json_argument(parser)

    def handle(self, *, missing: bool, **options: Any) -> None:
        ids = games_to_score(missing=missing)
        done = 0
        try:
            with self.progress_bar("Scoring") as work:
                for game_id in ids:
                    game = get_game(game_id).as_played
                    store_mistakes(game, work)
                    score_game(game, work)
                    touch_match(game_id)
                    done += 1
                    work.progress(done, len(ids))
        finally:
            if done:
                standings_changed()
        self.report(
            {"scored": done, "scorer_version": SCORER_VERSION},
            f"Scored {done} game{pluralize(done)} with scorer version {SCORER_VERSION}.",
        )
