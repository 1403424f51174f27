"""The yardstick for CPU time: Kaggle's Werewolf environment, played by its random agents.

The environment is installed at first use, into a venv of its own in the user's cache folder.
"""

import shutil
import subprocess
import sys
from pathlib import Path

from platformdirs import user_cache_path

from arena.home import locked

VERSION = "1.33.2"
# The package's own list brings gigabytes that only its other games need.
DEPENDENCIES = (
    *("jsonschema", "litellm>=1.114.2,<2", "numpy", "pydantic", "pyjson5"),
    *("PyYAML", "requests", "tenacity", "termcolor", "tqdm"),
)
_PLAY = """
import os, sys, time

os.environ["LITELLM_LOCAL_MODEL_COST_MAP"] = "True"
from kaggle_environments import make

roles = ["Werewolf"] * 3 + ["Seer", "Doctor"] + ["Villager"] * 4
seats = [{"role": role, "id": f"p{n}", "agent_id": "random"} for n, role in enumerate(roles)]

def play():
    game = make("werewolf", configuration={"agents": seats})
    game.run(["random"] * len(seats))
    assert all(seat.status == "DONE" for seat in game.state), "the game did not finish"

play()  # Imports and caches are not counted.
games = int(sys.argv[1])
start = time.process_time()
for _ in range(games):
    play()
print((time.process_time() - start) / games)
"""


def cpu_seconds_a_game(games: int = 10) -> float:
    """The mean CPU time of a nine-seat game, measured now."""
    return float(_run(_installed_python(), "-c", _PLAY, str(games)).splitlines()[-1])


def _installed_python() -> Path:
    folder = user_cache_path("wolfcast", ensure_exists=True) / f"kaggle-environments-{VERSION}"
    python, complete = folder / "bin" / "python", folder / "complete"
    with locked(Path(f"{folder}.lock")):
        if not (complete.exists() and python.exists()):
            print(f"Installing Kaggle's environment in {folder}", file=sys.stderr)
            install: tuple[str | Path, ...]
            if uv := shutil.which("uv"):
                _run(uv, "venv", "--clear", "--python", sys.executable, folder)
                install = (uv, "pip", "install", "--python", python)
            else:
                _run(sys.executable, "-m", "venv", "--clear", folder)
                install = (python, "-m", "pip", "install")
            _run(*install, "--no-deps", f"kaggle-environments=={VERSION}")
            _run(*install, *DEPENDENCIES)
            complete.touch()
    return python


def _run(*command: str | Path) -> str:
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode:
        raise SystemExit(f"Kaggle's environment could not be run:\n{result.stderr[-2000:]}")
    return result.stdout


if __name__ == "__main__":
    print(f"{cpu_seconds_a_game():.3f} CPU seconds a game")
