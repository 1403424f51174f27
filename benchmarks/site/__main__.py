"""The site at 1,000 and at 10,000 games, a match page's rate, and 200 listeners.

    python -m benchmarks.site

It measures the real server on SQLite, and needs the load generator `wrk`.
"""

import random
import re
import shutil
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.bench import empty_home, running, timed

SIZES = (1_000, 10_000)
REQUESTS, WARM_UP = 400, 20
GROWTH_TARGET, RATE_TARGET = 1.5, 0.25
LISTENERS, LISTENING_SECONDS = 200, 20
PAGES = {
    "home": "/",
    "a match, not cached": "/matches/{id}/",
    "search": "/matches/?q=seer+bot",
    "leaderboard": "/leaderboard/",
    "podcast feed": "/podcast.xml",
    "API: matches": "/api/v1/matches/",
    "API: search": "/api/v1/matches/?q=seer",
    "API: changes": "/api/v1/changes/",
    "API: models": "/api/v1/models/",
    "API: tournaments": "/api/v1/tournaments/",
}
ENV = {
    "DJANGO_SETTINGS_MODULE": "benchmarks.site.settings",
    "WOLFCAST_API_ANONYMOUS_RATE": "100000000",
}


def p95(seconds: list[float]) -> float:
    return 1000 * statistics.quantiles(seconds, n=20)[-1]


def queries_of(path: str) -> int:
    from django.core.cache import cache
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    client = Client(headers={"host": "localhost"})
    client.get(path)  # The first reader of the changes also numbers the new ones.
    cache.clear()
    with CaptureQueriesContext(connection) as queries:
        client.get(path)
    return len(queries)


@dataclass(frozen=True)
class Site:
    port: int
    ids: list[str]
    queries: dict[str, int]


@contextmanager
def site_of(games: int, home: Path) -> Iterator[Site]:
    """Grows the stock to this size, and serves a copy of it."""
    from django.db import connection

    from benchmarks.site import stock
    from games.actions.rating import refit_standings
    from games.models import Game
    from games.work import Work
    from tests.support.processes import eventually, fetch, free_port

    stock.grow_to(games)
    refit_standings(Work())
    ids = random.Random(0).sample(sorted(Game.objects.values_list("pk", flat=True)), 500)
    queries = {name: queries_of(path.format(id=min(ids))) for name, path in PAGES.items()}
    connection.close()
    with TemporaryDirectory() as copy:
        shutil.copytree(home, copy, dirs_exist_ok=True)
        port = free_port()
        with running("serve", "--no-worker", "--port", port, WOLFCAST_HOME=copy, **ENV) as server:
            server.stdout.readline()
            eventually(lambda: fetch(f"http://127.0.0.1:{port}/readyz")[0] == 200, "the server")
            yield Site(port, ids, queries)


def p95_of_each(sites: list[Site], path: str) -> list[float]:
    """The sites take turns, so that a slow minute of the machine falls on all alike."""
    links = {HTTPConnection("127.0.0.1", site.port): site.ids for site in sites}
    rounds = [
        [timed(link, path.format(id=ids[turn])) for link, ids in links.items()]
        for turn in range(WARM_UP + REQUESTS)
    ]
    return [p95(list(seconds)) for seconds in zip(*rounds[WARM_UP:], strict=True)]


def compare_pages(small: Site, large: Site) -> bool:
    print(f"p95 in ms and queries, at {SIZES[0]} and {SIZES[1]} (target: {GROWTH_TARGET} x)")
    met = True
    for name, path in PAGES.items():
        quick, slow = p95_of_each([small, large], path)
        few, many = small.queries[name], large.queries[name]
        print(f"{name:<20} {quick:6.1f} {slow:6.1f} {slow / quick:5.2f} x  {few:3} {many:3}")
        met &= slow / quick <= GROWTH_TARGET and few == many
    return met


def compare_rates(site: Site) -> bool:
    empty = requests_a_second(f"http://127.0.0.1:{site.port}/empty/")
    match = requests_a_second(f"http://127.0.0.1:{site.port}/matches/{site.ids[0]}/")
    print(f"a match page: {match:.0f} requests a second; an empty view: {empty:.0f}")
    print(f"{match / empty:.2f} x (target: at least {RATE_TARGET})")
    return match / empty >= RATE_TARGET


def requests_a_second(url: str) -> float:
    command = ["wrk", "-t1", "-c16", "-d8s", "-H", "Accept-Encoding: gzip", url]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    if "Non-2xx" in printed:
        raise RuntimeError(printed)
    return float(re.findall(r"Requests/sec:\s+([\d.]+)", printed)[0])


def listen(port: int, ids: list[str]) -> None:
    """Each listener seeks every two seconds. Any error ends the benchmark."""
    over = threading.Event()

    def repeat(pause: float, ask: Callable[[HTTPConnection], float]) -> list[float]:
        link, seconds = HTTPConnection("127.0.0.1", port, timeout=30), []
        while not over.wait(random.uniform(0, 2 * pause)):
            seconds.append(ask(link))
        return seconds

    def seek(link: HTTPConnection) -> float:
        path = f"/matches/{random.choice(ids)}/audio.mp3"
        return timed(link, path, 206, Range=f"bytes={random.randrange(200_000)}-")

    with ThreadPoolExecutor(LISTENERS + 1) as pool:
        listeners = [pool.submit(repeat, 2, seek) for _ in range(LISTENERS)]
        visitor = pool.submit(repeat, 0.05, lambda link: timed(link, "/"))
        time.sleep(LISTENING_SECONDS)
        over.set()
    seeks = [seconds for listener in listeners for seconds in listener.result()]
    print(f"{LISTENERS} listeners: {len(seeks)} seeks, no error, p95 {p95(seeks):.0f} ms")
    print(f"the home page meanwhile: p95 {p95(visitor.result()):.0f} ms")


def main(home: Path) -> bool:
    from benchmarks.site import stock

    stock.play_originals()
    with site_of(SIZES[0], home) as small, site_of(SIZES[1], home) as large:
        met = compare_pages(small, large) & compare_rates(large)
        listen(large.port, large.ids)
    return met


if not shutil.which("wrk"):
    sys.exit("This benchmark needs wrk on PATH.")
with empty_home() as folder:
    sys.exit(not main(folder))
