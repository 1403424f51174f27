"""Run the benchmarks one after another, each in a process of its own. See docs/performance.md."""

import argparse
import subprocess
import sys

NAMES = (
    *("model_debate", "many_debates"),
    *("bot_game", "model_game", "many_games", "importing", "exporting", "scoring", "ratings"),
    *("mixing", "voicing", "video", "player_size", "site", "saving", "downloads", "prompt_cache"),
)

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("names", nargs="*", metavar="NAME", help=f"default: {', '.join(NAMES)}")
missed = []
for name in parser.parse_args().names or NAMES:
    print(f"\n== {name}", flush=True)
    if subprocess.run([sys.executable, "-m", f"benchmarks.{name}"]).returncode:
        missed.append(name)
sys.exit(f"\nMissed a target or failed: {', '.join(missed)}" if missed else 0)
