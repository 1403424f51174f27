"""Seconds of video rendered for a second of CPU, ffmpeg's included.

    python -m benchmarks.video [--game FILE] [--only episode short]

The match is a bot game of twelve, or a log of your own, spoken by espeak. Speaking is not counted.
Each video is rendered with nothing kept from the one before.
"""

import argparse
import json
import sys
import time
from pathlib import Path

from benchmarks.bench import cpu_seconds, empty_home

TARGETS = {"video": 50, "episode": 15, "short": 15}


def measure(board: str, game: Path | None, kinds: list[str]) -> bool:
    from django.conf import settings

    from arena.pipeline.stages.filming import material_of
    from arena.publishing.actions import attach_recording
    from games.logs import parse_any_log
    from games.work import Work
    from media.actions import record
    from media.models import Video
    from media.video import art, room
    from media.video.rendering import render_video
    from tests.support.bots import bot_game
    from tests.support.matches import drafted

    settings.WOLFCAST_VOICE_ENGINE = "espeak"
    match = drafted(
        parse_any_log(json.loads(game.read_bytes())) if game else bot_game(board, seed=3)
    )
    if "video" in kinds:
        attach_recording(match.latest, record(match.game, match.latest.story, Work()))
    met = True
    for kind in kinds:
        material = material_of(match.latest, Video.Kind(kind), Work())
        for kept in (*vars(art).values(), *vars(room).values()):
            if hasattr(kept, "cache_clear"):
                kept.cache_clear()
        started, cpu_started = time.perf_counter(), cpu_seconds()
        video = render_video(material, Work())
        seconds, cpu = time.perf_counter() - started, cpu_seconds() - cpu_started
        print(
            f"{kind}: {video.duration:.0f} s, {video.size / 1e6:.1f} MB, in {seconds:.1f} s and "
            f"{cpu:.1f} CPU s: {video.duration / cpu:.1f} x (target: {TARGETS[kind]} or more)"
        )
        met &= video.duration / cpu >= TARGETS[kind]
    return met


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--board", default="wolf-king-12")
    parser.add_argument("--game", type=Path, help="a log in Wolfcast's own format")
    parser.add_argument("--only", nargs="+", choices=TARGETS, default=list(TARGETS))
    options = parser.parse_args()
    with empty_home():
        sys.exit(not measure(options.board, options.game, options.only))


if __name__ == "__main__":
    main()
