"""Do the match page's scripts and styles stay under 100 KB gzipped?

    python benchmarks/player_size.py

The page of a bot game is rendered in an empty home. Every style sheet and script that it links,
and every module that those import, is compressed on its own, as a server would send it.
"""

import gzip
import os
import re
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
TARGET_BYTES = 100_000


def match_page() -> str:
    import django
    from django.core.management import call_command
    from django.test import Client

    django.setup()
    from tests.support.bots import bot_game
    from tests.support.matches import published

    call_command("migrate", verbosity=0)
    response = Client().get(published(bot_game()).get_absolute_url())
    assert response.status_code == 200
    return response.text


def loaded_by(page: str) -> set[Path]:
    waiting = [ROOT / name for name in re.findall(r'"/(static/[^"]+\.(?:css|js))"', page)]
    files = set()
    while waiting:
        file = waiting.pop().resolve()
        if file not in files:
            files.add(file)
            imports = re.findall(r'from "(\.[^"]+)"', file.read_text("utf-8"))
            waiting += [file.parent / name for name in imports]
    return files


def main() -> int:
    sys.path.insert(0, str(ROOT))
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="arena.settings",
            WOLFCAST_HOME=home,
            WOLFCAST_SITE_URL="http://testserver",
            DATABASE_URL="",
        )
        files = loaded_by(match_page())
    total = 0
    for suffix in (".js", ".css"):
        sizes = [len(gzip.compress(file.read_bytes())) for file in files if file.suffix == suffix]
        print(f"{len(sizes)} {suffix} files: {sum(sizes) / 1000:.1f} KB gzipped")
        total += sum(sizes)
    print(f"{total / 1000:.1f} KB, {total / TARGET_BYTES:.2f} of the target (at most 1)")
    return int(total > TARGET_BYTES)


if __name__ == "__main__":
    sys.exit(main())
