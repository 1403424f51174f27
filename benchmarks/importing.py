"""Does `import_games` take time in proportion to the number of logs, and flat memory?

    python -m benchmarks.importing 1000 10000

Each size is imported by the real command into an empty SQLite database. The logs are distinct
nine-seat games played by chance. The cost of importing one log (start-up and creating the
database) is taken off before the time is divided.
"""

import argparse
import random
import sys
import tempfile
from multiprocessing import Process
from pathlib import Path

from benchmarks.bench import usage_of

TARGET = 1.25


def write_logs(folder: Path, count: int) -> None:
    from games.werewolf.rules.board import builtin_boards
    from games.werewolf.rules.decisions import Answer, Decision
    from games.werewolf.rules.engine import play_out
    from games.werewolf.rules.log import LoggedBoard, Player, Setup

    board, rng = builtin_boards()["standard-9"], random.Random(0)

    def decide(view: object, decision: Decision) -> Answer:
        aims = decision.targets and decision.type != "potion"
        return Answer(
            target=rng.choice(decision.targets) if aims else None,
            text="I have listened, and I have my doubts. " * 8 if decision.needs_text else "",
            reasoning="Somebody here is lying. " * 8,
        )

    folder.mkdir()
    for seed in range(count):
        players = tuple(
            Player(seat=seat, name=f"Player {seat}", role=role, model="bot/random")
            for seat, role in enumerate(board.deal(seed), 1)
        )
        setup = Setup(language="en", seed=seed, board=LoggedBoard(name=board.name), players=players)
        log = play_out(setup, dict.fromkeys(setup.roles, decide))
        (folder / f"{seed}.json").write_text(log.model_dump_json(), "utf-8")


def measure(count: int) -> tuple[float, float]:
    """CPU seconds and peak megabytes of one import."""
    with tempfile.TemporaryDirectory() as scratch:
        logs = Path(scratch, "logs")
        # In a process of its own, since a child's peak memory starts from that of its parent.
        writer = Process(target=write_logs, args=(logs, count))
        writer.start()
        writer.join()
        if writer.exitcode:
            sys.exit(f"writing {count} logs failed")
        return usage_of(Path(scratch, "home"), "import_games", logs)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("sizes", nargs="*", type=int, default=[1000, 10_000])
    sizes = sorted(parser.parse_args().sizes)
    if sizes[0] < 2:
        parser.error("a size is at least 2")
    start_up, _ = measure(1)
    rows = []
    for size in sizes:
        seconds, peak = measure(size)
        each = 1000 * (seconds - start_up) / (size - 1)
        rows.append((each, peak))
        print(f"{size:>7,} logs: {each:.1f} CPU ms a log, peak memory {peak:.0f} MB")
    time, memory = (last / first for first, last in zip(rows[0], rows[-1], strict=True))
    print(f"largest against smallest: time a log {time:.2f} x, peak memory {memory:.2f} x")
    print(f"(target: at most {TARGET} x each)")
    sys.exit(max(time, memory) > TARGET)


if __name__ == "__main__":
    main()
