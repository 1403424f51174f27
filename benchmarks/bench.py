"""What the benchmarks share."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from typing import TYPE_CHECKING

import django
from django.core.management import call_command

if TYPE_CHECKING:
    from games.models import Game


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


def seconds_in_worker(games: Sequence["Game"]) -> dict["Game", float]:
    """From handing the games to a running worker until each has ended."""
    from django.utils import timezone

    from arena.pipeline.jobs.actions import open_jobs
    from arena.pipeline.jobs.dispatch import submit
    from games.models import Game

    started = timezone.now()
    for game in games:
        submit(["play"], game)
    while open_jobs().filter(status__in=["queued", "running"]).exists():
        time.sleep(0.5)
    if stopped := open_jobs().first():
        sys.exit(f"{stopped}: {stopped.error}")
    return {
        game: (game.finished_at - started).total_seconds()
        for game in Game.objects.filter(pk__in=[game.pk for game in games])
    }
