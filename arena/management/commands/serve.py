from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser

from arena.management.base import WolfcastCommand
from arena.management.serving import LOOPBACK, add_port_argument, serve


class Command(WolfcastCommand):
    help = "Run the web server and the workers."

    def add_arguments(self, parser: CommandParser) -> None:
        add_port_argument(parser)
        parser.add_argument("--host", default=LOOPBACK, help=f"default: {LOOPBACK}")
        parser.add_argument(
            "--no-worker", action="store_true", help="serve pages only; workers run elsewhere"
        )

    def handle(self, *, host: str, port: int, no_worker: bool, **options: Any) -> None:
        serve(host, port, self._announce, workers=not no_worker)

    def _announce(self) -> None:
        self.report({}, f"Serving {settings.WOLFCAST_SITE_URL}/ (Ctrl-C stops it)")
