"""The CPU of the commands that only read, side by side with release 0.1.

    python -m benchmarks.start_up RELEASE

RELEASE is a checkout of release 0.1 in which `make install` has run. Both get a home with the same
game. That release has no `list_games`, so its `export_game`, which does less, stands against it.
"""

import argparse
import json
import shutil
import statistics
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.bench import cpu_seconds
from benchmarks.first_view import output_of

TARGET, ROUNDS = 0.5, 15


def cpu_of(python: Path, folder: Path, home: Path, *arguments: str) -> float:
    started = cpu_seconds()
    output_of(python, folder, home, *arguments)
    return cpu_seconds() - started


def main(release: Path, scratch: Path) -> bool:
    then = release / ".venv/bin/python", release, scratch / "then"
    now = Path(sys.executable), Path.cwd(), scratch / "now"
    game = json.loads(output_of(*then, "play", "--seed", "1", "--json"))["id"]
    shutil.copytree(scratch / "then", scratch / "now")
    output_of(*now, "rescore")
    ratios = []
    for command in (["list_games"], ["export_game", game], ["verify", game]):
        earlier = command if game in command else ["export_game", game]
        rounds = [(cpu_of(*then, *earlier), cpu_of(*now, *command)) for _ in range(ROUNDS)]
        before, after = map(statistics.median, zip(*rounds, strict=True))
        ratios.append(after / before)
        print(f"{command[0]}: {after:.2f} CPU s, against {before:.2f}: {ratios[-1]:.2f} x")
    print(f"target: at most {TARGET} x")
    return max(ratios) <= TARGET


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("release", type=Path)
    with TemporaryDirectory() as folder:
        sys.exit(not main(parser.parse_args().release.resolve(), Path(folder)))
