"""A match's whole audio stage against bare synthesis with Piper, and then one changed line.

    python -m benchmarks.voicing

Bare synthesis loads the same models and speaks each of the match's different lines once.
"""

import argparse
import sys
from unittest.mock import patch

from benchmarks.bench import cpu_seconds, empty_home

TARGET = 1.25


def measure(board: str) -> bool:
    from games.actions.storing import store_log
    from games.models import Game
    from games.work import Work
    from media.actions import record
    from media.voices.files import VoiceFiles
    from media.voices.piper import Piper
    from summaries.factual import story_from_facts
    from summaries.story import Mvp
    from tests.support.bots import bot_game

    game, _ = store_log(bot_game(board), Game.Origin.PLAYED)
    story = story_from_facts(game.log)
    with patch.object(Piper, "speak", autospec=True, side_effect=Piper.speak) as speak:
        started = cpu_seconds()
        recording = record(game, story, Work())
        stage = cpu_seconds() - started
        lines = [call.args[1:] for call in speak.call_args_list]
        assert recording and lines, "Piper's voices could not be had"

        speak.reset_mock()
        reason = story.mvp.reason.model_copy(update={"text": "Nobody read the table better."})
        edited = story.model_copy(update={"mvp": Mvp(seat=story.mvp.seat, reason=reason)})
        started = cpu_seconds()
        record(game, edited, Work())
        change, spoken_again = cpu_seconds() - started, speak.call_count

    started = cpu_seconds()
    piper = Piper("en", {voice for _, voice in lines}, VoiceFiles(""))
    for text, voice in lines:
        piper.synthesise(text, voice)
    bare = cpu_seconds() - started

    print(f"{len(lines)} lines, {recording.duration:.0f} s: {stage:.1f} CPU s, bare {bare:.1f}")
    print(f"{stage / bare:.2f} x bare synthesis (target: at most {TARGET})")
    print(f"a changed line: {spoken_again} spoken (target: 1), in {change:.1f} CPU s")
    return stage / bare <= TARGET and spoken_again == 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--board", default="standard-9")
    board = parser.parse_args().board
    with empty_home():
        sys.exit(not measure(board))


if __name__ == "__main__":
    main()
