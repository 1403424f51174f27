"""What the benchmarks share."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path

import django
from django.core.management import call_command


def cpu_seconds() -> float:
    """This process's, with those of its finished children such as ffmpeg."""
    return sum(os.times()[:4])


def timed(link: HTTPConnection, path: str, status: int = 200, **headers: str) -> float:
    started = time.perf_counter()
    link.request("GET", path, headers={"Accept-Encoding": "gzip", **headers})
    response = link.getresponse()
    response.read()
    if response.status != status:
        raise RuntimeError(f"{path} answered {response.status}")
    return time.perf_counter() - started


@contextmanager
def empty_home() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="arena.settings", WOLFCAST_HOME=home, DATABASE_URL=""
        )
        django.setup()
        call_command("migrate", verbosity=0)
        yield Path(home)


@contextmanager
def running(*arguments: object, **env: str) -> Iterator[subprocess.Popen[bytes]]:
    """A long-lived command, such as `serve`, in the current home."""
    command = [sys.executable, "-m", "arena", *map(str, arguments)]
    with subprocess.Popen(command, env=os.environ | env, stdout=subprocess.PIPE) as process:
        try:
            yield process
        finally:
            process.terminate()


def usage_of(home: Path, *arguments: object) -> tuple[float, float]:
    """CPU seconds and peak megabytes of a command. The peak starts from this process's size."""
    command = subprocess.Popen(
        [sys.executable, "-m", "arena", *map(str, arguments)],
        env=os.environ | {"WOLFCAST_HOME": str(home), "DATABASE_URL": ""},
        stdout=subprocess.DEVNULL,
    )
    _, status, usage = os.wait4(command.pid, 0)
    if status:
        sys.exit(f"{arguments[0]} failed")
    megabyte = 2**20 if sys.platform == "darwin" else 2**10
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / megabyte
