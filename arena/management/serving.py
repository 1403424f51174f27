import os
from collections.abc import Callable
from pathlib import Path

from django.conf import settings
from django.core.management.base import CommandParser

from arena.home import store_port
from arena.management.base import whole_number
from arena.management.processes import (
    RUN_MODULE,
    allow_open_files,
    is_listening,
    require_free_port,
    supervise,
    worker_commands,
)

LOOPBACK = "127.0.0.1"
_PACKAGE = Path(__file__).parents[1]
_CONNECTIONS = 1024  # To each web process.


def add_port_argument(parser: CommandParser) -> None:
    parser.add_argument("--port", type=whole_number(1, 65535), default=8000, help="default: 8000")


def adopt_port(port: int) -> None:
    """Make links point at this port, in later commands too, unless an address is set."""
    if not os.environ.get("WOLFCAST_SITE_URL"):
        store_port(settings.WOLFCAST_HOME, port)
        settings.WOLFCAST_SITE_URL = os.environ["WOLFCAST_SITE_URL"] = f"http://{LOOPBACK}:{port}"


def is_loopback(host: str) -> bool:
    return host in ("localhost", "::1") or host.startswith("127.")


def serve(
    host: str,
    port: int,
    when_ready: Callable[[], None],
    *,
    workers: bool = True,
    processes: int = 1,
) -> None:
    require_free_port(host, port)
    adopt_port(port)
    # A download holds a socket and a file. macOS allows a process 256 of them unless it asks.
    allow_open_files(4 * _CONNECTIONS)
    web = [
        *(*RUN_MODULE, "granian", f"{_PACKAGE / 'asgi.py'}:application"),
        *("--interface", "asginl", "--no-ws"),
        *("--working-dir", str(_PACKAGE.parent)),  # Only for imports; it changes no folder.
        *("--host", host, "--port", str(port), "--log-level", "error"),
        *("--workers", str(processes), "--respawn-failed-workers"),
        *("--backpressure", str(_CONNECTIONS), "--workers-kill-timeout", "5"),
    ]
    supervise(
        {"the web server": web, **(worker_commands() if workers else {})},
        is_ready=lambda: is_listening(host, port),
        when_ready=when_ready,
    )
