"""A match page's first view, side by side with an earlier release.

    python -m benchmarks.first_view RELEASE

RELEASE is a checkout of release 0.1 in which `make install` has run. It fills a site, and then
both serve a copy of it. Each page is asked for once, of the two in turns.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.bench import timed
from tests.support.processes import eventually, fetch, free_port

TARGET, WARM_UP = 0.25, 16
FILL = """
from benchmarks.site import stock
from games.models import Game
stock.ORIGINALS = 16
stock.play_originals()
stock.grow_to(224)
print(*Game.objects.order_by("?").values_list("pk", flat=True))
"""


def wolfcast(python: Path, home: Path, *arguments: str) -> tuple[list[str], dict[str, str]]:
    env = os.environ | {"WOLFCAST_HOME": str(home), "DATABASE_URL": ""}
    return [str(python), "-m", "arena", *arguments], env


def output_of(python: Path, folder: Path, home: Path, *arguments: str) -> str:
    command, env = wolfcast(python, home, *arguments)
    return subprocess.check_output(command, env=env, cwd=folder, text=True)


@contextmanager
def served(python: Path, folder: Path, home: Path) -> Iterator[int]:
    port = free_port()
    command, env = wolfcast(python, home, "serve", "--no-worker", "--port", str(port))
    with subprocess.Popen(command, env=env, cwd=folder, stdout=subprocess.PIPE) as server:
        try:
            server.stdout.readline()
            eventually(lambda: fetch(f"http://127.0.0.1:{port}/readyz")[0] == 200, "the server")
            yield port
        finally:
            server.terminate()


def main(release: Path, scratch: Path) -> bool:
    then, now = (release / ".venv/bin/python", release), (Path(sys.executable), Path.cwd())
    ids = output_of(*then, scratch / "then", "shell", "-v0", "-c", FILL).split()
    shutil.copytree(scratch / "then", scratch / "now")
    # As a worker would after the upgrade. Until then, each page scores its game for itself.
    output_of(*now, scratch / "now", "rescore")
    with served(*then, scratch / "then") as old, served(*now, scratch / "now") as new:
        links = [HTTPConnection("127.0.0.1", port) for port in (old, new)]
        rounds = [[timed(link, f"/matches/{id}/") for link in links] for id in ids]
    before, after = (
        statistics.quantiles(seconds, n=20) for seconds in zip(*rounds[WARM_UP:], strict=True)
    )
    for name, place in (("median", 9), ("95th percentile", -1)):
        then_ms, now_ms = 1000 * before[place], 1000 * after[place]
        print(f"{name}: {now_ms:.0f} ms, against {then_ms:.0f} ms: {now_ms / then_ms:.2f} x")
    print(f"target: {TARGET} x at the 95th percentile")
    return after[-1] / before[-1] <= TARGET


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("release", type=Path)
    with TemporaryDirectory() as folder:
        sys.exit(not main(parser.parse_args().release.resolve(), Path(folder)))
