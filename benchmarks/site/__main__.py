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
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection

from benchmarks.bench import empty_home, running

SIZES = (1_000, 10_000)
REQUESTS = 300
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
ENV = {"WOLFCAST_API_ANONYMOUS_RATE": "100000000"}


def timed(link: HTTPConnection, path: str, status: int = 200, **headers: str) -> float:
    started = time.perf_counter()
    link.request("GET", path, headers={"Accept-Encoding": "gzip", **headers})
    response = link.getresponse()
    response.read()
    if response.status != status:
        raise RuntimeError(f"{path} answered {response.status}")
    return time.perf_counter() - started


def p95(seconds: list[float]) -> float:
    return 1000 * statistics.quantiles(seconds, n=20)[-1]


def queries_of(path: str) -> int:
    from django.core.cache import cache
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    cache.clear()
    with CaptureQueriesContext(connection) as queries:
        Client(headers={"host": "localhost"}).get(path)
    return len(queries)


def measure_pages(port: int, ids: list[str]) -> dict[str, tuple[float, int]]:
    link, figures = HTTPConnection("127.0.0.1", port), {}
    for name, path in PAGES.items():
        seconds = [timed(link, path.format(id=game)) for game in ids[: REQUESTS + 20]]
        figures[name] = p95(seconds[20:]), queries_of(path.format(id=min(ids)))
    return figures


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


def main() -> bool:
    from benchmarks.site import stock
    from games.models import Game
    from tests.support.processes import eventually, fetch, free_port

    stock.play_originals()
    figures = []
    for size in SIZES:
        stock.grow_to(size)
        ids = random.Random(0).sample(sorted(Game.objects.values_list("pk", flat=True)), 500)
        port = free_port()
        site = f"http://127.0.0.1:{port}"
        settings = {"DJANGO_SETTINGS_MODULE": "benchmarks.site.settings", **ENV}
        with running("serve", "--no-worker", "--port", port, **settings) as server:
            server.stdout.readline()
            eventually(lambda site=site: fetch(f"{site}/readyz")[0] == 200, "the server")
            figures.append(measure_pages(port, ids))
            if size == SIZES[-1]:
                empty = requests_a_second(f"{site}/empty/")
                match = requests_a_second(f"{site}/matches/{ids[0]}/")
                listen(port, ids)
    print(f"a match page: {match:.0f} requests a second; an empty view: {empty:.0f}")
    print(f"{match / empty:.2f} x (target: at least {RATE_TARGET})")
    met = match / empty >= RATE_TARGET
    print(
        f"p95 in ms and queries, at {SIZES[0]} and {SIZES[1]} (target: {GROWTH_TARGET} x at most)"
    )
    for name in PAGES:
        (small, few), (large, many) = (at_size[name] for at_size in figures)
        print(f"{name:<20} {small:6.1f} {large:6.1f} {large / small:5.2f} x  {few:3} {many:3}")
        met &= large / small <= GROWTH_TARGET and few == many
    return met


if not shutil.which("wrk"):
    sys.exit("This benchmark needs wrk on PATH.")
with empty_home():
    sys.exit(not main())
