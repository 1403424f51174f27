from typing import Any

from django.core.management.base import CommandParser

from arena.management.game_command import GameCommand
from arena.pipeline.jobs.running import run_now
from arena.pipeline.registry import plan
from arena.publishing.editions import edition_in
from arena.publishing.models import Match
from arena.publishing.workflow import publish_unreviewed, why_not_unreviewed
from games.core.errors import WolfcastError
from games.core.languages import LANGUAGES
from games.models import Game
from games.queries.games import get_game


class Command(GameCommand):
    help = "Make a game's match page: its story and its audio. Without --publish it stays a draft."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("id", metavar="ID", help="the game's id")
        parser.add_argument(
            "--edition",
            choices=LANGUAGES,
            help="make its edition in this language, which the writer translates if there is one",
        )
        self.add_game_arguments(parser)

    def handle(self, *, id: str, publish: bool, edition: str | None, **options: Any) -> None:
        game = get_game(id)
        if game.status != Game.Status.FINISHED:
            raise WolfcastError(f"game {id} is not finished: `wolfcast resume {id}` plays it on")
        if edition:
            game = edition_in(game, edition)
        if game.original:
            self._produce_original(game.original, publish)
        stages = plan(produce=True, publish=publish, edition=bool(game.original))
        matches = Match.objects.filter(game=game)
        if publish and matches.filter(status=Match.Status.WITHDRAWN).exists():
            # No job undoes a withdrawal, but this command names the match.
            drafted = stages.index("publish")
            run_now(stages[:drafted], game, self.progress_bar)
            publish_unreviewed(matches.get(), even_withdrawn=True)
            stages = stages[drafted:]
        self.run_stages(game, stages)
        if publish and not (match := matches.get()).is_published:
            reason = why_not_unreviewed(match, even_withdrawn=True)
            raise WolfcastError(f"match {game.pk} is left for a publisher at the desk. {reason}")

    def _produce_original(self, game: Game, publish: bool) -> None:
        """An edition has the original's scores and mistakes, and is public only with it."""
        match = Match.objects.filter(game=game).first()
        if match is None:
            self.say("The original has no match yet, so that comes first.")
            run_now(plan(produce=True, publish=publish), game, self.progress_bar)
        elif publish and match.is_withdrawn:
            raise WolfcastError(
                f"match {game.pk} is withdrawn, and an edition is public only with its original: "
                f"`wolfcast produce {game.pk} --publish` puts it back"
            )
        elif publish and match.status == Match.Status.DRAFT:
            self.say("An edition is public only with its original, so that is published first.")
            run_now(["publish"], game, self.progress_bar)
