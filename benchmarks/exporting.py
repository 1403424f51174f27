"""Does `export_data` take the same memory for 10,000 games as for 1,000?

    python -m benchmarks.exporting

The real command exports 50 scored six-seat bot games and copies of them, from SQLite.
"""

import os
import sys
from multiprocessing import Process
from pathlib import Path
from tempfile import TemporaryDirectory

import django
from django.core.management import call_command

from benchmarks.bench import usage_of

SIZES = (1_000, 10_000)
TARGET = 1.25


def stock_up(home: str, games: int) -> None:
    os.environ.update(DJANGO_SETTINGS_MODULE="arena.settings", WOLFCAST_HOME=home, DATABASE_URL="")
    django.setup()
    from benchmarks.site import stock
    from games.actions.scoring import score_game
    from games.actions.storing import store_log
    from games.models import Game
    from games.work import Work
    from summaries.actions.reading import store_mistakes
    from tests.support.bots import bot_game

    call_command("migrate", verbosity=0)
    if not Game.objects.exists():
        for seed in range(stock.ORIGINALS):
            log = bot_game("quick-6", seed, ("en", "zh")[seed % 2], ("bot", "bot/casual"))
            game, _ = store_log(log, Game.Origin.PLAYED)
            score_game(game, Work())
            store_mistakes(game, Work())
        stock.keep_originals()
    stock.grow_to(games)


def measure(home: str, games: int) -> float:
    """The peak memory of one export."""
    # In a process of its own, since a child's peak memory starts from that of its parent.
    stocking = Process(target=stock_up, args=(home, games))
    stocking.start()
    stocking.join()
    with TemporaryDirectory() as folder:
        seconds, peak = usage_of(Path(home), "export_data", folder)
        if len([*Path(folder, "logs").iterdir()]) != games:
            sys.exit(f"the export does not hold {games} games")
        written = sum(path.stat().st_size for path in Path(folder).rglob("*.*")) / 2**20
    print(f"{games:>7,} games: {written:.0f} MB in {seconds:.0f} s of CPU, peak {peak:.0f} MB")
    return peak


def main() -> None:
    with TemporaryDirectory() as home:
        small, large = (measure(home, games) for games in SIZES)
    print(f"peak memory: {large / small:.2f} x (target: at most {TARGET})")
    sys.exit(large / small > TARGET)


if __name__ == "__main__":
    main()
