"""An editor's save beside a tournament and an import, against the same save on an idle site.

    python -m benchmarks.saving

The real server, on SQLite, is posted the review screen's form with a changed line. Then a worker
plays a tournament of models, 16 games at once, for which a stand-in provider answers after half a
second, while `import_games` stores logs in a third process. It also lists who held the write lock.
"""

import argparse
import json
import os
import statistics
import sys
import time
from collections import defaultdict
from http.client import HTTPConnection
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlencode

from django.core.management import call_command

from benchmarks.bench import empty_home, running
from benchmarks.importing import write_logs
from tests.support.processes import eventually, free_port
from tests.support.provider import Provider

TARGET, DELAY, PARALLEL, PAUSE = 3.0, 0.5, 16, 0.1
LOGS_A_SAVE = 20
ENV = {"DJANGO_SETTINGS_MODULE": "benchmarks.lock_times"}


class Editor:
    def __init__(self, port: int) -> None:
        from arena.publishing.models import Match
        from tests.support.desk import Screen, client_of, staff

        self._link, self._match = HTTPConnection("127.0.0.1", port), Match.objects.get()
        session = client_of(staff("editor")).cookies["sessionid"].value
        self._cookie = f"sessionid={session}; csrftoken={'x' * 32}"
        self._screen = Screen(self, self._match)

    def get(self, path: str) -> SimpleNamespace:
        self._link.request("GET", path, headers={"Cookie": self._cookie})
        return SimpleNamespace(text=self._link.getresponse().read().decode())

    def save(self) -> float:
        """Seconds until the server has answered that the draft is stored."""
        self._match.refresh_from_db()
        before = self._match.revisions.count()
        edit = {"base": self._match.latest_id, "summary-0-text": f"Take {before}."}
        fields = self._screen.fields | edit | {"command": "save"}
        headers = {"Cookie": self._cookie, "Content-Type": "application/x-www-form-urlencoded"}
        time.sleep(PAUSE)
        self._link.close()  # The server drops one that has been idle.
        started = time.perf_counter()
        self._link.request("POST", self._screen.url, urlencode(fields, doseq=True), headers)
        response = self._link.getresponse()
        response.read()
        seconds = time.perf_counter() - started
        if response.status != 302 or self._match.revisions.count() != before + 1:
            sys.exit(f"a save answered {response.status}, and stored no revision")
        return seconds


def beside_load(editor: Editor, saves: int, home: Path, model: str) -> tuple[list[float], int]:
    """The saves' seconds, and the leases that were lost."""
    from arena.pipeline.jobs.models import Job
    from arena.pipeline.stages.tournaments import start_tournament
    from games.actions.tournaments import save_tournament
    from games.models import Game, ModelCall
    from games.werewolf.rules.board import builtin_boards
    from games.werewolf.tournaments.spec import Spec

    board = builtin_boards()["standard-9"]
    spec = Spec(name="Cup", models=(model, "bot"), games=300, board=board.name, parallel=PARALLEL)
    tournament = start_tournament(save_tournament(spec, board))
    with running("worker", "--queues", "games", **ENV):
        eventually(lambda: ModelCall.objects.count() > 2 * PARALLEL, "the tournament")
        with running("import_games", home / "logs", **ENV) as importing:
            imported = Game.objects.filter(origin=Game.Origin.IMPORTED)
            eventually(imported.exists, "the import")
            began, calls = time.time(), ModelCall.objects.count()
            seconds = [editor.save() for _ in range(saves)]
            tournament.refresh_from_db()
            if importing.poll() is not None or tournament.status != Job.Status.RUNNING:
                sys.exit(f"the load ended before the saves did. {tournament.error}")
            print(
                f"In {time.time() - began:.0f} s: {ModelCall.objects.count() - calls} model calls, "
                f"{imported.count()} logs stored"
            )
            print_locks(home / "locks.jsonl", began)
            # Nothing asks for these twice, so a second attempt follows a lost lease or a crash.
            repeated = Job.objects.filter(stage__in=["tournament", "play", "score"], attempt__gt=1)
            return seconds, sum(job.attempt - 1 for job in repeated)


def print_locks(file: Path, since: float) -> None:
    times = defaultdict(list)
    for caller, asked, waited, held in map(json.loads, file.read_text().splitlines()):
        if asked >= since:
            times[caller].append((waited, held))
    print(
        f"{'The write lock, by caller':<26}{'times':>6}{'held':>8}{'ms held':>18}{'ms waited':>18}"
    )
    print(f"{'':<40}" + f"{'p95':>10}{'most':>8}" * 2)
    for caller in sorted(times, key=lambda name: -sum(held for _, held in times[name])):
        waits, holds = zip(*times[caller], strict=True)
        spreads = "".join(f"{p95(each):>10.0f}{1000 * max(each):>8.0f}" for each in (holds, waits))
        print(f"{caller:<26}{len(holds):>6}{sum(holds):>7.1f}s{spreads}")


def p95(seconds: list[float] | tuple[float, ...]) -> float:
    return 1000 * sorted(seconds)[int(0.95 * (len(seconds) - 1) + 0.5)]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("saves", nargs="?", type=int, default=100)
    saves, port = parser.parse_args().saves, free_port()
    os.environ["WOLFCAST_VOICE_ENGINE"] = "none"
    with empty_home() as home, Provider() as provider:
        os.environ.update(provider.env)
        provider.delay = DELAY
        write_logs(home / "logs", LOGS_A_SAVE * saves)
        call_command("play", "--publish", "--seed", "1")
        with running("serve", "--no-worker", "--port", port, **ENV) as server:
            assert server.stdout
            server.stdout.readline()
            editor = Editor(port)
            idle = [editor.save() for _ in range(5 + saves)][5:]
            loaded, lost = beside_load(editor, saves, home, provider.model)
    for name, seconds in (("Idle", idle), ("Under load", loaded)):
        print(
            f"{name}: median {1000 * statistics.median(seconds):.0f} ms, "
            f"95th percentile {p95(seconds):.0f} ms, slowest {1000 * max(seconds):.0f} ms"
        )
    ratio = p95(loaded) / p95(idle)
    print(f"{ratio:.2f} x (target: at most {TARGET}); {lost} leases lost (target: none)")
    sys.exit(ratio > TARGET or lost > 0)


if __name__ == "__main__":
    main()
