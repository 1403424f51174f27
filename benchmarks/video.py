"""How much faster than it plays a match's video is rendered.

    python -m benchmarks.video

The match is a bot game of twelve, spoken by espeak. The target is for the time on the clock. The
CPU time, ffmpeg's included, says what one core would manage.
"""

import argparse
import sys
import time

from benchmarks.bench import cpu_seconds, empty_home

TARGET = 50


def measure(board: str) -> float:
    from django.conf import settings

    from arena.pipeline.stages.filming import material_of
    from arena.publishing.actions import attach_recording
    from games.work import Work
    from media.actions import record
    from media.models import Video
    from media.video.rendering import render_video
    from tests.support.bots import bot_game
    from tests.support.matches import drafted

    settings.WOLFCAST_VOICE_ENGINE = "espeak"
    match = drafted(bot_game(board, seed=3))
    attach_recording(match.latest, record(match.game, match.latest.story, Work()))
    started, cpu_started = time.perf_counter(), cpu_seconds()
    video = render_video(material_of(match.latest), Video.Kind.WHOLE, Work())
    seconds, cpu = time.perf_counter() - started, cpu_seconds() - cpu_started
    print(f"{video.duration:.0f} s of video, {video.size / 1e6:.0f} MB")
    print(f"{cpu:.1f} CPU s: {video.duration / cpu:.0f} x real time for each core")
    print(f"{seconds:.1f} s: {video.duration / seconds:.0f} x real time (target: {TARGET} or more)")
    return video.duration / seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--board", default="wolf-king-12")
    board = parser.parse_args().board
    with empty_home():
        sys.exit(measure(board) < TARGET)


if __name__ == "__main__":
    main()
