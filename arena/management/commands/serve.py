import logging
from collections.abc import Iterator
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.management.base import CommandParser
from django.db import connection

from arena.management.base import WolfcastCommand, whole_number
from arena.management.serving import LOOPBACK, add_port_argument, is_loopback, serve
from arena.operations import health
from arena.settings.environment import text
from games.core.errors import WolfcastError

logger = logging.getLogger(__name__)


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
        if processes > 1 and not health.has_shared_cache():
            raise WolfcastError(
                "several web processes need Redis to share rate limits: set WOLFCAST_CACHE_URL"
            )
        for caution in cautions(host):
            logger.warning("%s", caution)
        connection.close()  # From here on this process only supervises.
        serve(
            host,
            port,
            lambda: self._announce(host, port),
            workers=not no_worker,
            processes=processes,
        )

    def _announce(self, host: str, port: int) -> None:
        site = settings.WOLFCAST_SITE_URL
        listening = "" if site == f"http://{host}:{port}" else f" from {host}, port {port}"
        self.report({}, f"Serving {site}/{listening} (Ctrl-C stops it)")


def cautions(host: str) -> Iterator[str]:
    """What would go wrong later, and without a word. None of it keeps the server from starting."""
    _, ready, detail = health.database()
    if not ready:
        yield f"No page can be served yet. {detail}"
    site = urlsplit(settings.WOLFCAST_SITE_URL)
    is_local = is_loopback(site.hostname or "")
    if is_local and not is_loopback(host):
        yield "Other machines will be refused until WOLFCAST_SITE_URL is the address that they use."
    if site.scheme == "http" and not (is_local and is_loopback(host)):
        yield (
            "Other machines can reach this site, and passwords would travel in the clear. "
            "Put it behind HTTPS and set WOLFCAST_SITE_URL to its https:// address."
        )
    if text("WOLFCAST_STORAGE_URL") and not text("WOLFCAST_SECRET_KEY"):
        yield (
            "The secret key is this machine's own, so its logins and preview links fail on any "
            "other. Give every machine the same WOLFCAST_SECRET_KEY."
        )
