"""Runs several of Wolfcast's long-lived processes as one."""

import os
import signal
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Mapping, Sequence

from arena.pipeline.registry import CONCURRENCY
from games.core.errors import WolfcastError

# Without -P, a games.py or another clone in the working folder would be imported in our place.
RUN_MODULE = (sys.executable, "-P", "-m")
_SECONDS_TO_STOP = 20


def worker_commands(queues: Sequence[str] = tuple(CONCURRENCY)) -> dict[str, list[str]]:
    """A process for each queue, so that slow media never takes a game's place."""
    return {
        f"the {queue} worker": [*RUN_MODULE, "arena", "worker", "--queues", queue]
        for queue in queues
    }


def supervise(
    commands: Mapping[str, Sequence[str]],
    is_ready: Callable[[], bool] = lambda: True,
    when_ready: Callable[[], None] = lambda: None,
) -> None:
    """Run the commands until we are told to stop or one of them ends; then stop them all."""
    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop.set())
    children = {
        name: subprocess.Popen(command, stdout=sys.stderr) for name, command in commands.items()
    }
    announced = False
    try:
        while not stop.wait(0.2):
            for name, child in children.items():
                if child.poll() is not None and not stop.is_set():
                    raise WolfcastError(f"{name} stopped with exit code {child.returncode}")
            if not announced and is_ready():
                announced = True
                when_ready()
    finally:
        _stop_all(list(children.values()))


def _stop_all(children: Sequence[subprocess.Popen[bytes]]) -> None:
    for child in children:
        child.terminate()
    deadline = time.monotonic() + _SECONDS_TO_STOP
    for child in children:
        try:
            child.wait(max(0, deadline - time.monotonic()))
        except subprocess.TimeoutExpired:
            # Nothing is lost: its jobs are recovered when a worker next runs.
            child.kill()
            child.wait()


def allow_open_files(count: int) -> None:
    """For this process and its children, as far as the system lets it."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= now < count:
            wanted = count if most == resource.RLIM_INFINITY else min(count, most)
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def require_free_port(host: str, port: int) -> None:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        raise WolfcastError(
            f"cannot listen on {host}, port {port}: {reason}. Choose another with --port."
        ) from error


def is_listening(host: str, port: int) -> bool:
    try:
        socket.create_connection((host, port), timeout=1).close()
    except OSError:
        return False
    return True
