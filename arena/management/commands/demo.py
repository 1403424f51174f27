import os
from contextlib import nullcontext
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser
from django.urls import reverse

from arena.demo import EDITOR, demo_games, demo_tournament, editor_password
from arena.jobs.actions import enqueue
from arena.jobs.running import run_now
from arena.management.processes import require_free_port
from arena.management.producing import GameCommand
from arena.management.serving import LOOPBACK, add_port_argument, adopt_port, serve
from arena.pipeline import plan
from arena.publishing.models import Match
from arena.publishing.queries import public_url
from games.errors import WolfcastError
from games.models import Game
from games.queries.tournaments import open_fixtures
from games.wording import LANGUAGES, Language
from games.work import Work


class Command(GameCommand):
    help = "Have the built-in bots play, publish their matches, and serve the site."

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
            self._publish(game, featured=game == games[0])
        if open_fixtures(cup := demo_tournament()).exists():
            enqueue(["tournament"], str(cup.pk))
        # Mandarin takes minutes to speak, so a site that is to be served does not wait for it.
        self._voice(games, wait_for_first=no_serve or language == "en")
        for game in games:
            self.report_game(game)
        if no_serve:
            self._announce(f"`wolfcast serve --port {port}` serves it and fills in the rest.")
        else:
            os.environ.setdefault("WOLFCAST_OPEN_SEATS", "5")
            serve(LOOPBACK, port, lambda: self._announce("Ctrl-C stops the server."))

    def _publish(self, game: Game, featured: bool) -> None:
        # A match that exists is left alone: an editor may have changed or withdrawn it.
        if not Match.objects.filter(game=game, published_at__isnull=False).exists():
            stages = [stage for stage in plan(publish=True) if stage != "voice"]
            run_now(stages, game, lambda label: nullcontext(Work()))
            Match.objects.filter(game=game).update(featured=featured)

    def _voice(self, games: list[Game], wait_for_first: bool) -> None:
        for game in games:
            if not Match.objects.filter(game=game, latest__recording=None).exists():
                continue
            if game == games[0] and wait_for_first:
                try:
                    run_now(["voice"], game, self.progress_bar)
                except WolfcastError as error:
                    self.say(f"{error}\nThe match plays without sound.")
            else:
                enqueue(["voice"], game)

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
