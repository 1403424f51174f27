import os
from contextlib import nullcontext
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser
from django.db.models import Q
from django.urls import reverse

from arena.demo.bots import EDITOR, demo_games, demo_tournament, editor_password, other_than
from arena.demo.samples import DEBATE, sample_game
from arena.management.game_command import GameCommand
from arena.management.processes import require_free_port
from arena.management.serving import LOOPBACK, add_port_argument, adopt_port, serve
from arena.pipeline.jobs.actions import enqueue
from arena.pipeline.jobs.running import run_now
from arena.pipeline.registry import plan
from arena.publishing.actions import draft_match
from arena.publishing.featuring import feature_match
from arena.publishing.models import Match
from arena.publishing.queries import public_url
from games.core.errors import WolfcastError
from games.core.languages import LANGUAGES, Language
from games.models import Game
from games.queries.tournaments import open_fixtures
from games.work import Work
from summaries.queries import publishable_story


class Command(GameCommand):
    help = "Publish three sample matches and some games of the built-in bots, and serve the site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--language", choices=LANGUAGES, default="en", help="default: en")
        add_port_argument(parser)
        parser.add_argument("--no-serve", action="store_true", help="prepare the site and stop")
        self.add_json_argument(parser)

    def handle(self, *, language: Language, port: int, no_serve: bool, **options: Any) -> None:
        if not no_serve:
            require_free_port(LOOPBACK, port)
        adopt_port(port)
        self.say("The bots are playing…")
        games = list(demo_games(language))
        for game in games:
            self._publish(game, [stage for stage in plan(publish=True) if stage != "voice"])
        # The newest match is listed first.
        other, debate, first = map(self._publish_sample, (other_than(language), DEBATE, language))
        if open_fixtures(cup := demo_tournament()).exists():
            enqueue(["tournament"], str(cup.pk))
        if no_serve:
            self._voice_now(games[0])
        for game in filter(_lacks_audio, [first, debate, *games, other]):
            enqueue(["voice"], game)
        for game in [*games, other, debate, first]:
            self.report_game(game)
        if no_serve:
            self._announce(f"`wolfcast serve --port {port}` serves it and fills in the rest.")
        else:
            os.environ.setdefault("WOLFCAST_OPEN_SEATS", "5")
            serve(LOOPBACK, port, lambda: self._announce("Ctrl-C stops the server."))

    def _publish(self, game: Game, stages: list[str]) -> None:
        if not _was_published(game):
            run_now(stages, game, lambda label: nullcontext(Work()))

    def _publish_sample(self, name: str) -> Game:
        game = sample_game(name)
        if not _was_published(game):
            # Not the story stage, which would pay the installation's own writer for another.
            story = publishable_story(game)
            # A work item is made up, so there is nothing to keep secret.
            match = draft_match(game, story, release_evidence=game.is_debate)
            feature_match(match, None, featured=True)
            self._publish(game, ["score", "covers", "publish"])
        return game

    def _voice_now(self, game: Game) -> None:
        try:
            if _lacks_audio(game):
                run_now(["voice"], game, self.progress_bar)
        except WolfcastError as error:
            self.say(f"{error}\nThe match plays without sound.")

    def _announce(self, last_line: str) -> None:
        password = editor_password() or "as you changed it"
        message = (
            f"\nSite:     {settings.WOLFCAST_SITE_URL}/\n"
            f"Desk:     {public_url(reverse('admin:index'))}\n"
            f"Login:    {EDITOR}\n"
            f"Password: {password}\n\n{last_line}"
        )
        if self.as_json:
            self.say(message)
        else:
            self.report({}, message)


def _was_published(game: Game) -> bool:
    """Then it is left alone: an editor may have changed or withdrawn it."""
    return Match.objects.filter(game=game, published_at__isnull=False).exists()


def _lacks_audio(game: Game) -> bool:
    silent = Q(latest__recording=None) | Q(latest__episode=None)
    return Match.objects.filter(silent, game=game).exists()
