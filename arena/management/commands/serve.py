from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser

from arena.health import has_shared_cache
from arena.management.base import WolfcastCommand, whole_number
from arena.management.serving import LOOPBACK, add_port_argument, is_loopback, serve
from games.errors import WolfcastError


class Command(WolfcastCommand):
    help = "Run the web server and the workers."

    def add_arguments(self, parser: CommandParser) -> None:
        add_port_argument(parser)
        parser.add_argument("--host", default=LOOPBACK, help=f"default: {LOOPBACK}")
        parser.add_argument(
            "--no-worker", action="store_true", help="serve pages only; workers run elsewhere"
        )
        parser.add_argument(
            "--processes", type=whole_number(1, 64), default=1, help="web processes; default: 1"
        )

    def handle(
        self, *, host: str, port: int, no_worker: bool, processes: int, **options: Any
    ) -> None:
        if processes > 1 and not has_shared_cache():
            raise WolfcastError(
                "several web processes need Redis to share rate limits: set WOLFCAST_CACHE_URL"
            )
        if not is_loopback(host) and not settings.WOLFCAST_SITE_URL.startswith("https://"):
            self.say(
                "Warning: other machines can reach this server, and passwords would travel in "
                "the clear. Put it behind HTTPS and set WOLFCAST_SITE_URL to its https:// address."
            )
        serve(host, port, self._announce, workers=not no_worker, processes=processes)

    def _announce(self) -> None:
        self.report({}, f"Serving {settings.WOLFCAST_SITE_URL}/ (Ctrl-C stops it)")
