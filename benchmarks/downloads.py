"""Do pages answer as before while 200 visitors slowly download an episode of 28 MB?

    python -m benchmarks.downloads

The real server, on loopback and without a proxy. Rounds with and without the downloads take turns,
so that a slow minute of the machine falls on both alike. It needs Linux, to read the memory.
"""

import statistics
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from http.client import HTTPConnection
from multiprocessing import get_context
from multiprocessing.synchronize import Event

from benchmarks.bench import empty_home, running, timed
from tests.support.downloads import download, megabytes_of, publish_episode, web_process
from tests.support.processes import free_port

DOWNLOADS, BYTES_A_SECOND = 200, 32 * 1024
ROUNDS, ROUND_SECONDS = 4, 8
TARGET = 1.5


def read_slowly(port: int, path: str, begun: Event, over: Event) -> None:
    with ExitStack() as stack:
        responses = [stack.enter_context(download(port, path)) for _ in range(DOWNLOADS)]
        begun.set()
        while not over.is_set():
            for response in responses:
                if len(response.read(BYTES_A_SECOND)) < BYTES_A_SECOND:
                    raise RuntimeError("a download was cut off")
                time.sleep(1 / DOWNLOADS)


@contextmanager
def slow_downloads(port: int, path: str) -> Iterator[None]:
    """In a process of their own, so that they take no turns with the stopwatch."""
    context = get_context("spawn")
    begun, over = context.Event(), context.Event()
    readers = context.Process(target=read_slowly, args=(port, path, begun, over), daemon=True)
    readers.start()
    if not begun.wait(60):
        raise RuntimeError("the downloads did not all begin")
    yield
    over.set()
    readers.join(60)
    if readers.exitcode != 0:
        raise RuntimeError("a download failed")


def visit(port: int, seconds: dict[str, list[float]]) -> None:
    link, end = HTTPConnection("127.0.0.1", port, timeout=30), time.monotonic() + ROUND_SECONDS
    while time.monotonic() < end:
        for path, taken in seconds.items():
            taken.append(timed(link, path))
            time.sleep(0.005)
    link.close()


def main() -> bool:
    page, port = f"/matches/{publish_episode()}/", free_port()
    pages = {"home": "/", "a match": page, "/healthz": "/healthz"}
    warm_up, alone, crowded = ({path: [] for path in pages.values()} for _ in range(3))
    with running("serve", "--no-worker", "--port", port) as server:
        server.stdout.readline()
        visit(port, warm_up)
        before = most = megabytes_of(web_process(server))
        for _ in range(ROUNDS):
            visit(port, alone)
            with slow_downloads(port, f"{page}audio.mp3"):
                visit(port, crowded)
                most = max(most, megabytes_of(web_process(server)))

    print(f"ms with no download and with {DOWNLOADS} (target for the median: {TARGET} x)")
    met = True
    for name, path in pages.items():
        quiet, busy = (statistics.quantiles(taken[path], n=20) for taken in (alone, crowded))
        figures = (
            f"{label} {1000 * quiet[at]:6.1f} {1000 * busy[at]:6.1f} {busy[at] / quiet[at]:5.2f} x"
            for label, at in (("median", 9), ("p95", 18))
        )
        print(f"{name:<10}", *figures, sep="   ")
        met &= busy[9] / quiet[9] <= TARGET
    print(f"the web process: {before:.0f} MB, and at most {most:.0f} MB with the downloads")
    return met


if __name__ == "__main__":
    with empty_home():
        sys.exit(not main())
