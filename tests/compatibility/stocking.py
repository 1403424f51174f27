"""Store what this release makes, for every later one to open.

    python -m tests.compatibility.stocking VERSION

The models are a stand-in on loopback, and the voice is espeak.
"""

import gzip
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.conftest import Wolfcast
from tests.support.debaters import court
from tests.support.provider import Fault, Provider, by_schema

QUICK = ("--board", "quick-6")
COLLECT = """
from arena.models import Collection, Match
Collection.objects.create(slug="best", title="Best").entries.create(match=Match.objects.get())
"""
MOTION = ("We should ship on Fridays.", "--models", "openai/a,openai/b", "--judges", "openai/j")


def installation(folder, provider, voice):
    folder.mkdir()
    wolfcast = Wolfcast(folder)
    wolfcast.env |= provider.env | {"WOLFCAST_VOICE_ENGINE": voice}
    return wolfcast


def run_out_of_money(wolfcast, provider, respond, calls, *command):
    last = len(provider.requests) + calls
    provider.respond = lambda request: (
        respond(request) if len(provider.requests) <= last else Fault(402, "Insufficient Balance")
    )
    wolfcast(*command, ok=False)


def pause_a_game(wolfcast, provider):
    command = "play", *QUICK, "--seed", 2, "--models", provider.model
    run_out_of_money(wolfcast, provider, by_schema, 5, *command)


def tournament(wolfcast, name, *flags):
    file = wolfcast.folder / "cup.toml"
    file.write_text(f'name="{name}"\nmodels=["bot", "bot/random"]\ngames=2\nboard="quick-6"\n')
    wolfcast("tournament", file, *flags)


def stock_games(wolfcast, provider, target):
    [game] = wolfcast.json("play", *QUICK, "--seed", 1, "--publish")
    wolfcast.python(COLLECT)
    tournament(wolfcast, "Cup")
    pause_a_game(wolfcast, provider)
    (target / "log.json").write_text(wolfcast("export_game", game["id"]).stdout, "utf-8")
    # One spoken line shows their format, and all of them would double the backup.
    clips = wolfcast.home / "files/clips"
    shutil.copy(min(clips.rglob("*.ogg")), target / "clip.ogg")
    shutil.rmtree(clips)
    wolfcast("backup", target / "backup.zip")
    with closing(sqlite3.connect(wolfcast.home / "wolfcast.sqlite3")) as database:
        database.execute("PRAGMA journal_mode=DELETE")
        (target / "wolfcast.sqlite3.gz").write_bytes(gzip.compress(database.serialize()))


def stock_work(wolfcast, provider, target):
    wolfcast("play", *QUICK, "--games", 3, "--seed", 1, "--publish")
    pause_a_game(wolfcast, provider)
    tournament(wolfcast, "Queued", "--queue")
    left = wolfcast.python("from tests.compatibility.unfinished_work import leave; leave()")
    (target / "work.json").write_text(left + "\n")
    wolfcast("backup", target / "work.zip")


def stock_debates(wolfcast, provider, target):
    """And an edition, which release 0.1 did not have either."""
    [game] = wolfcast.json("play", *QUICK, "--seed", 1, "--publish")
    wolfcast("produce", game["id"], "--edition", "zh", "--publish")
    provider.respond = court()
    wolfcast("debate", *MOTION, "--publish")
    debate = wolfcast.json("list_games", "--kind", "debate")[0]
    (target / "debate.json").write_text(wolfcast("export_game", debate["game"]).stdout, "utf-8")
    run_out_of_money(wolfcast, provider, court(), 3, "debate", "Tabs beat spaces.", *MOTION[1:])
    wolfcast("backup", target / "debates.zip")


if __name__ == "__main__":
    release = Path(__file__).resolve().with_name("releases") / sys.argv[1]
    release.mkdir()
    with TemporaryDirectory() as scratch, Provider() as stand_in:
        for stock, voice in (stock_games, "espeak"), (stock_work, "none"), (stock_debates, "none"):
            stock(installation(Path(scratch, stock.__name__), stand_in, voice), stand_in, release)
